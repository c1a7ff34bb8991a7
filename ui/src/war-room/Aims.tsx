import { Ban, Circle, CircleCheck, CircleDashed, CirclePause, Gavel, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Goal, GoalView, ReadingView, RedLineView } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Graded } from "../ledger/Graded";
import { RulingMenu } from "../ledger/Rulings";
import { IconButton } from "../parts/Button";
import { Meter } from "../parts/layout";
import { goalsOf, hasModel, redLinesOf } from "../reading/views";
import { capitalised, mentions } from "../shell/words";

function GoalRulings({ goal: { id, text, met, evidence } }: { goal: Goal }): ReactNode {
  if (id === 0) {
    const title = "It enters the ledger with the next plan. You can rule on it then.";
    return <IconButton label={`Rule on: ${text}`} title={title} icon={Gavel} disabled />;
  }
  const ruled = evidence?.grade === "ruled";
  const offered = {
    done: !met && "Mark done",
    not_done: (met || !ruled) && "Mark not done",
    reopen: !!evidence && evidence.grade !== "proved" && "Reopen",
  };
  return <RulingMenu name={text} subject={{ kind: "goal", id }} offered={offered} />;
}

/** `under` is the heading above, whose words are not repeated. */
type Shown = { editable: boolean; under?: string };

function GoalLine({ view, editable, under }: Shown & { view: GoalView }): ReactNode {
  const { goal, measure, obstacle } = view;
  const judge = hasModel(useCampaign().overview.campaign.settings);
  const waiting = obstacle ? CirclePause : measure ? Circle : CircleDashed;
  const [Sign, state] = goal.met ? [CircleCheck, "Met"] : [waiting, obstacle ? "Set aside" : "Not met"];
  const unmeasured = judge ? "Not yet in the news" : "Only a model, or you, can tell when it is met";
  return (
    <li className="row aim">
      <Sign className={goal.met ? "good" : "muted"} role="img" aria-label={state} />
      <div className="grow">
        {editable && <GoalRulings goal={goal} />}
        {goal.text !== under && <p>{goal.text}</p>}
        {!goal.met && measure && measure.progress.of > 1 && <Meter progress={measure.progress} />}
        {(!goal.evidence || (measure && !goal.met)) && (
          <p className="muted small">{capitalised(measure?.line ?? unmeasured)}.</p>
        )}
        {goal.evidence && (
          <p className="muted small">
            <Graded evidence={goal.evidence} />
          </p>
        )}
        {obstacle && <p className="warn small">{obstacle}</p>}
      </div>
    </li>
  );
}

function RedLineLine({ view: { red_line, ban, measure } }: { view: RedLineView }): ReactNode {
  const { text, broken } = red_line;
  const unchecked = !hasModel(useCampaign().overview.campaign.settings) && red_line.ban.kind === "other";
  const Sign = broken ? TriangleAlert : Ban;
  const line = unchecked ? "only a model can check a plan against it" : (measure?.line ?? ban);
  return (
    <li className="row aim">
      <Sign className={broken ? "bad" : "muted"} role="img" aria-label={broken ? "Broken" : "Red line"} />
      <div className="grow">
        <p>{text}</p>
        {broken ? (
          <p className="bad small">
            Broken. <Graded evidence={broken} />
          </p>
        ) : (
          !mentions(text, line) && <p className="muted small">{capitalised(line)}.</p>
        )}
      </div>
    </li>
  );
}

/** What needs the ruler comes first: broken bounds, then the goals that are not met. */
export function Aims({ of, ...shown }: Shown & { of: ReadingView }): ReactNode {
  const goals = goalsOf(of).toSorted((a, b) => Number(a.goal.met) - Number(b.goal.met));
  const redLines = (broken: boolean): ReactNode =>
    redLinesOf(of)
      .filter(({ red_line }) => Boolean(red_line.broken) === broken)
      .map((view) => <RedLineLine key={view.red_line.text + view.ban} view={view} />);
  if (goals.length + redLinesOf(of).length === 0) return null;
  return (
    <ul className="stack signed">
      {redLines(true)}
      {goals.map((view) => (
        <GoalLine key={`${view.goal.id} ${view.goal.text} ${view.test}`} view={view} {...shown} />
      ))}
      {redLines(false)}
    </ul>
  );
}
