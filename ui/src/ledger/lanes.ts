import type { LedgerView, Operation, Step, StepNote } from "../bindings";

export const STATES = { pending: "Pending", done: "Done", overdue: "Overdue", failed: "Failed" } as const;
export type State = keyof typeof STATES;

/** A step, drawn at the round when it ended or falls due. */
export type Mark = { step: Step; measure: string | null; state: State; round: number };
export type Lane = {
  operation: Operation;
  open: boolean;
  phase: Phase;
  /** How its own test stands. */
  measure: string | null;
  marks: Mark[];
  from: number;
  to: number;
};

export const PHASES = {
  under_way: "Under way",
  out_of_steps: "Out of steps",
  achieved: "Achieved",
  brain: "Abandoned by the Brain",
  ruler: "Abandoned by you",
  words: "Ended by your words",
} as const;
export type Phase = keyof typeof PHASES;

function phaseOf({ steps, evidence, abandoned }: Operation, open: boolean): Phase {
  if (open) return steps.some(({ status }) => status === "PENDING") ? "under_way" : "out_of_steps";
  return abandoned && !evidence ? abandoned.cause : "achieved";
}

export const operationName = ({ goal, operation_id }: Pick<Operation, "goal" | "operation_id">): string =>
  goal || operation_id;

function markOf(step: Step, note: StepNote | undefined, now: number): Mark {
  const waiting = note?.overdue ? "overdue" : "pending";
  const state = ({ PENDING: waiting, COMPLETE: "done", FAILED: "failed" } as const)[step.status];
  const round = (step.status === "PENDING" ? step.due_round : step.ended_round) ?? step.added_round ?? now;
  return { step, measure: note?.measure ?? null, state, round };
}

/** Open operations first, then the most recently ended. */
export function lanesOf({ ledger, notes }: LedgerView, now: number): Lane[] {
  const lanes = ledger.active_operations.map((operation, place) => {
    const note = notes[place];
    const marks = operation.steps.map((step, index) => markOf(step, note?.steps[index], now));
    const open = note?.open ?? false;
    const rounds = [...marks.flatMap(({ step, round }) => [step.added_round ?? round, round]), ...(open ? [now] : [])];
    if (rounds.length === 0) rounds.push((operation.evidence ?? operation.abandoned)?.round ?? now);
    const [from, to] = [Math.min(...rounds), Math.max(...rounds)];
    return { operation, open, phase: phaseOf(operation, open), measure: note?.measure ?? null, marks, from, to };
  });
  return lanes.reverse().sort((a, b) => Number(b.open) - Number(a.open) || (a.open ? 0 : b.to - a.to));
}

/** The rounds that these lanes cover, cut to the latest `most`. The axis follows whichever lanes are in view. */
export function spanOf(lanes: Lane[], now: number, most: number): [number, number] {
  const FEWEST = 12;
  // A far deadline must not push the present out of view.
  const last = Math.min(Math.max(...lanes.map(({ to }) => to)), now + Math.floor(most / 2));
  const first = Math.max(Math.min(...lanes.map(({ from }) => from)), last - most);
  return [first, Math.max(last, first + FEWEST)];
}
