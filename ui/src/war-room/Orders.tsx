import { Check, CheckCheck, CircleDashed, CircleHelp, CircleX, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Fate, PlannedMessage, PlannedOrder, Tracked } from "../bindings";

const FATES: Record<Fate, [sign: LucideIcon, tone: string, word: string, meaning: string]> = {
  planned: [CircleDashed, "muted", "Planned", "Not in the game yet"],
  unknown: [CircleHelp, "warn", "Unsure", "Tried, with no proof either way"],
  entered: [Check, "good", "Entered", "The game’s page showed it"],
  confirmed: [CheckCheck, "good", "Confirmed", "The game’s own history lists it"],
  missing: [CircleX, "bad", "Missing", "The round ended without it"],
};

export function Orders({ orders }: { orders: Tracked<PlannedOrder | PlannedMessage>[] }): ReactNode {
  return (
    <ul className="stack signed">
      {orders.map(({ planned, fate, replies, attempt, refusal }) => {
        const [Sign, tone, word, meaning] = FATES[fate];
        return (
          <li key={`${attempt} ${planned.text}`} className="row">
            <Sign className={tone} />
            <div className="stack tight grow">
              <p>
                {"to" in planned && <strong>To {planned.to.join(", ")}: </strong>}
                {planned.text}
              </p>
              {refusal && <p className="bad small">Not sent. {refusal}</p>}
              {replies.map(({ speaker, text }) => (
                <p key={speaker + text} className="reply">
                  <strong>{speaker}: </strong>
                  {text}
                </p>
              ))}
            </div>
            <span className="muted small" title={meaning}>
              {word}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
