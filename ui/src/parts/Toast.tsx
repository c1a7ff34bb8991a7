import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Trouble } from "../bindings";
import { IconButton } from "./Button";
import { Note } from "./layout";
import { asTrouble, TroubleNote } from "./TroubleNote";

type Message = string | Trouble;

let tell = (_: Message): void => {};

/** For an action with no place of its own to fail in. */
export function attempt(action: Promise<unknown>): void {
  action.catch((thrown) => tell(asTrouble(thrown)));
}

export function attemptSave(saving: Promise<string | null>): void {
  attempt(saving.then((path) => path && tell(`Saved as ${path}`)));
}

export function Toast(): ReactNode {
  const [message, setMessage] = useState<Message>();
  useEffect(() => {
    tell = setMessage;
  }, []);
  if (!message) return null;
  const dismiss = <IconButton label="Dismiss" icon={X} onClick={() => setMessage(undefined)} />;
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
