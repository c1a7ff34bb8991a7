import { Component, type ReactNode } from "react";
import type { Trouble } from "../bindings";
import { client } from "../shell/client";
import { asTrouble } from "../shell/trouble";
import { TroubleNote } from "./TroubleNote";

type State = { trouble?: Trouble };

/** Shows a sentence instead of a blank window if its children throw. */
export class Safety extends Component<{ children: ReactNode }, State> {
  state: State = {};

  static getDerivedStateFromError(thrown: unknown): State {
    return { trouble: asTrouble(thrown) };
  }

  retry = (): void => {
    client.removeQueries({ predicate: (query) => query.state.status === "error" });
    this.setState({ trouble: undefined });
  };

  render(): ReactNode {
    if (!this.state.trouble) return this.props.children;
    return (
      <div className="page">
        <TroubleNote trouble={this.state.trouble} retry={this.retry} />
      </div>
    );
  }
}
