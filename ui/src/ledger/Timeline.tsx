import "./ledger.css";
import { type ReactNode, useMemo, useState } from "react";
import type { LedgerView, Week } from "../bindings";
import { useCampaign } from "../campaign/context";
import { SearchBox, Segments } from "../parts/fields";
import { mentions } from "../shell/words";
import { Lanes, type Pick } from "./Lanes";
import { type Lane, lanesOf, STATES } from "./lanes";
import { OperationDialog } from "./OperationDialog";

const FILTERS = {
  All: () => true,
  Open: ({ open }) => open,
  Ended: ({ open }) => !open,
  Troubled: ({ marks, phase }) =>
    phase === "out_of_steps" || marks.some(({ state }) => state === "overdue" || state === "failed"),
} satisfies Record<string, (lane: Lane) => boolean>;
type Filter = keyof typeof FILTERS;

const words = ({ operation: { operation_id, goal, steps } }: Lane): string =>
  [operation_id, goal, ...steps.map((step) => step.action)].join("\n");

type Props = { past: Week | undefined; view: LedgerView | undefined; children: ReactNode };

export function Timeline({ past, view, children }: Props): ReactNode {
  const { overview } = useCampaign();
  const [filter, setFilter] = useState<Filter>("All");
  const [search, setSearch] = useState("");
  const [picked, pick] = useState<Pick>();
  const now = past?.round ?? overview.round ?? 1;
  const all = useMemo(() => (view ? lanesOf(view, now) : []), [view, now]);
  const lanes = all.filter((lane) => FILTERS[filter](lane) && (!search || mentions(words(lane), search)));
  const opened = picked && all.find(({ operation }) => operation.operation_id === picked.operation);
  return (
    <section className="ledger" aria-label="Ledger">
      <div className="row ledger-tools">
        <h2 className="eyebrow">Ledger</h2>
        <ul className="row grow legend muted small" aria-label="Legend">
          {Object.entries(STATES).map(([state, word]) => (
            <li key={state} className="row">
              <span className={`mark ${state}`} />
              {word}
            </li>
          ))}
        </ul>
        <Segments
          label="Show"
          value={filter}
          onChange={setFilter}
          options={(Object.keys(FILTERS) as Filter[]).map((name) => [name, name])}
        />
        <SearchBox label="Search the ledger" value={search} onChange={setSearch} />
      </div>
      {lanes.length > 0 ? (
        <Lanes lanes={lanes} now={now} onPick={pick} />
      ) : (
        <div className="empty">
          <p>
            {all.length > 0 && "No operation matches."}
            {view && all.length === 0 && "Each operation that the Brain opens becomes a lane here, with its steps."}
          </p>
        </div>
      )}
      {children}
      {opened && <OperationDialog lane={opened} step={picked.step} editable={!past} onClose={() => pick(undefined)} />}
    </section>
  );
}
