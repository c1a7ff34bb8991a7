import { X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { Trouble } from "../bindings";
import { Store, useStore } from "../shell/store";
import { asTrouble } from "../shell/trouble";
import { IconButton } from "./Button";
import { Note } from "./layout";
import { TroubleNote } from "./TroubleNote";

type Message = string | Trouble;

/** For good news. A trouble stays until it is dismissed, or a later action succeeds. */
const TIME_TO_READ = 8000;

const toast = new Store<Message | undefined>(undefined);

/** For an action with no place of its own to fail in. */
export function attempt(action: Promise<unknown>): void {
  const earlier = toast.state;
  action.then(
    () => typeof earlier === "object" && toast.state === earlier && toast.set(undefined),
    (thrown) => toast.set(asTrouble(thrown)),
  );
}

export function attemptSave(saving: Promise<string | null>): void {
  attempt(saving.then((path) => path && toast.set(`Saved as ${path}`)));
}

export function Toast(): ReactNode {
  const message = useStore(toast);
  useEffect(() => {
    if (typeof message !== "string") return;
    const timer = setTimeout(toast.set, TIME_TO_READ, undefined);
    return () => clearTimeout(timer);
  }, [message]);
  if (!message) return null;
  const dismiss = <IconButton label="Dismiss" icon={X} onClick={() => toast.set(undefined)} />;
  return (
    <div className="toast">
      {typeof message === "string" ? (
        <Note tone="good" actions={dismiss}>
          {message}
        </Note>
      ) : (
        <TroubleNote trouble={message}>{dismiss}</TroubleNote>
      )}
    </div>
  );
}
