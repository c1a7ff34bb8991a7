import { Component, type ReactNode, Suspense } from "react";
import type { Trouble } from "../bindings";
import { client } from "../shell/client";
import { asTrouble, TroubleNote } from "./TroubleNote";

type State = { trouble?: Trouble };

/** Waits for what its children load, and shows a sentence instead of a blank window if they throw. */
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
    if (!this.state.trouble) return <Suspense>{this.props.children}</Suspense>;
    return (
      <div className="page">
        <TroubleNote trouble={this.state.trouble} retry={this.retry} />
      </div>
    );
  }
}
