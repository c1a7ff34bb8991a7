import { createContext, type ReactNode, use } from "react";
import { commands, type Remedy, type Trouble } from "../bindings";
import { asTrouble } from "../shell/trouble";
import { Button } from "./Button";
import { Note } from "./layout";

export type Mend = { label: string; mend: () => void };

/** How the screen that a trouble appears on would mend it. */
export const Remedies = createContext<(remedy: Remedy) => Mend | undefined>(() => undefined);

const GET_BROWSER: Mend = { label: "Get Chrome", mend: () => void commands.openLink("chrome") };

type Props = { trouble: Trouble | null | undefined; retry?: () => void; children?: ReactNode };

export function TroubleNote({ trouble, retry, children }: Props): ReactNode {
  const remedies = use(Remedies);
  if (!trouble) return null;
  const { message, remedy } = asTrouble(trouble);
  const offer = remedy.kind === "get_browser" ? GET_BROWSER : remedies(remedy);
  const actions = (
    <>
      {offer && <Button onClick={offer.mend}>{offer.label}</Button>}
      {retry && <Button onClick={() => retry()}>Try again</Button>}
      {children}
    </>
  );
  return (
    <Note tone="bad" actions={actions}>
      {message}
    </Note>
  );
}
