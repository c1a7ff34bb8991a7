import { Check, Gavel, type LucideIcon, RotateCcw, X } from "lucide-react";
import type { ReactNode } from "react";
import { commands, type LedgerRuling, type Subject } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Button, IconButton } from "../parts/Button";
import { Menu } from "../parts/Menu";
import { attempt } from "../parts/Toast";

const SIGNS: Record<LedgerRuling, LucideIcon> = { done: Check, not_done: X, reopen: RotateCcw };

/** The words of each ruling that would change something. */
export type Offered = Partial<Record<LedgerRuling, string | false>>;

const listed = (offered: Offered): [LedgerRuling, string][] =>
  Object.entries(offered).flatMap(([ruling, words]): [LedgerRuling, string][] =>
    words ? [[ruling as LedgerRuling, words]] : [],
  );

export function RulingMenu({
  name,
  subject,
  offered,
}: {
  name: string;
  subject: Subject;
  offered: Offered;
}): ReactNode {
  const { id } = useCampaign();
  const items = listed(offered).map(([ruling, text]) => ({
    text,
    icon: SIGNS[ruling],
    choose: () => attempt(commands.rule(id, subject, ruling)),
  }));
  return (
    <Menu items={items}>
      <IconButton label={`Rule on: ${name}`} icon={Gavel} />
    </Menu>
  );
}

/** For a dialog, which would hide a menu. */
export function RulingButtons({
  offered,
  rule,
}: {
  offered: Offered;
  rule: (ruling: LedgerRuling) => void;
}): ReactNode {
  return listed(offered).map(([ruling, words]) => (
    <Button key={ruling} icon={SIGNS[ruling]} onClick={() => rule(ruling)}>
      {words}
    </Button>
  ));
}
