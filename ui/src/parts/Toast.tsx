import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Trouble } from "../bindings";
import { IconButton } from "./Button";
import { Note } from "./layout";
import { asTrouble, TroubleNote } from "./TroubleNote";

type Message = string | Trouble;

/** For good news. A trouble stays until it is dismissed. */
const TIME_TO_READ = 8000;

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
  useEffect(() => {
    if (typeof message !== "string") return;
    const timer = setTimeout(setMessage, TIME_TO_READ, undefined);
    return () => clearTimeout(timer);
  }, [message]);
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
