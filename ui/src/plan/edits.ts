import type { Plan, PlanEdits, Planned, PlanSuggestion, Review } from "../bindings";
import { same } from "../shell/same";
import { folded } from "../shell/words";

export const itemsOf = ({ orders, messages }: Plan): Planned[] => [
  ...orders.map((order): Planned => ({ kind: "order", order })),
  ...messages.map((message): Planned => ({ kind: "message", message })),
];

const planOf = (items: Planned[]): Plan => ({
  orders: items.flatMap((item) => (item.kind === "order" ? item.order : [])),
  messages: items.flatMap((item) => (item.kind === "message" ? item.message : [])),
});

export const textOf = (item: Planned): string => (item.kind === "order" ? item.order : item.message).text;
export const hearersOf = (item: Planned): string[] | undefined => (item.kind === "order" ? undefined : item.message.to);
const operationOf = (item: Planned): string | null => (item.kind === "order" ? item.order : item.message).operation_id;

/** The same words to the same hearers, whatever they serve. */
export const isSame = (a: Planned, b: Planned): boolean =>
  folded(textOf(a)) === folded(textOf(b)) && same(hearersOf(a), hearersOf(b));

export const has = ({ plan }: PlanEdits, item: Planned): boolean => itemsOf(plan).some((it) => isSame(it, item));

const keeping = (edits: PlanEdits, keep: (item: Planned) => boolean): PlanEdits => ({
  ...edits,
  plan: planOf(itemsOf(edits.plan).filter(keep)),
});

/** Without the fields that were added and left empty. */
export const written = (edits: PlanEdits): PlanEdits => keeping(edits, (item) => textOf(item).trim() !== "");

export const without = (edits: PlanEdits, item: Planned): PlanEdits => keeping(edits, (it) => !isSame(it, item));

export const including = (edits: PlanEdits, item: Planned): PlanEdits => ({
  ...edits,
  plan: planOf([...itemsOf(without(edits, item).plan), item]),
  dropped_operations: edits.dropped_operations.filter((id) => id !== operationOf(item)),
});

export const isTaken = (edits: PlanEdits, { add, planned }: PlanSuggestion): boolean => has(edits, planned) === add;

/** Its orders and messages go with it. */
export const droppingOperation = (edits: PlanEdits, id: string): PlanEdits => ({
  ...keeping(edits, (item) => operationOf(item) !== id),
  dropped_operations: [...new Set([...edits.dropped_operations, id])],
});

export const keepingOperation = (edits: PlanEdits, id: string): PlanEdits => ({
  ...edits,
  dropped_operations: edits.dropped_operations.filter((other) => other !== id),
});

export const operationsServed = (items: Planned[]): string[] => [
  ...new Set(items.flatMap((item) => operationOf(item) ?? [])),
];

/** What the ruler's edits started from: the proposal, or the plan that they had approved before it. */
function unedited({ proposal, approved, suggestions }: Review): Planned[] {
  const proposed = itemsOf(proposal.plan);
  if (!approved) return proposed;
  const agreed = proposed.filter((item) => !suggestions.some(({ planned }) => isSame(planned, item)));
  return [...agreed, ...suggestions.filter(({ add }) => !add).map(({ planned }) => planned)];
}

/** The operations that the ruler has left with nothing to do in this plan, and has not dropped. */
export function orphans(review: Review, edits: PlanEdits): string[] {
  const settled = [...operationsServed(itemsOf(written(edits).plan)), ...edits.dropped_operations];
  return operationsServed(unedited(review)).filter((id) => !settled.includes(id));
}
