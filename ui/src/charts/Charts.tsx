import "./charts.css";
import { ChartLine } from "lucide-react";
import type { ReactNode } from "react";
import { useCampaign, type Week } from "../campaign/context";
import { Empty } from "../parts/layout";
import { compact, cost, counted, dollars, tokens } from "../shell/words";
import { Chart, type Series } from "./Chart";

const OURS = "var(--accent)";
const RIVALS = ["#c9803a", "#4f9e8f", "#a673b8", "#8a8f99", "#c4647a"];

/** Ours, and the largest rivals of the latest week that has a map. */
function holdings(weeks: Week[], nation: string): Series[] {
  const rivals = weeks.findLast((week) => week.standings.length > 0)?.standings.slice(1) ?? [];
  const held = (polity: string): Series["values"] =>
    weeks.map((week) => week.standings.find((standing) => standing.polity === polity)?.regions ?? null);
  return [
    { name: nation, colour: OURS, values: weeks.map((week) => week.standings[0]?.regions ?? null) },
    ...RIVALS.flatMap((colour, place) => {
      const name = rivals[place]?.polity;
      return name ? { name, colour, values: held(name) } : [];
    }),
  ];
}

export default function Charts(): ReactNode {
  const { overview, weeks: all } = useCampaign();
  const weeks = all.filter((week) => !week.undone);
  const decided = weeks.filter((week) => week.summary !== null);
  if (decided.length === 0) {
    return (
      <Empty icon={ChartLine} title="Nothing to chart yet">
        Regions, tokens and cost appear here from the first week on.
      </Empty>
    );
  }
  const roundsOf = (weeks: Week[]): number[] => weeks.map((week) => week.round);
  const perTurn = (name: string, value: (week: Week) => number | null): { rounds: number[]; series: Series[] } => ({
    rounds: roundsOf(decided),
    series: [{ name, colour: OURS, values: decided.map(value) }],
  });
  const totals = Object.entries({
    "Played today": counted(overview.turns_today, "turn"),
    "Model today": cost(overview.spend_today),
    "Model in all": cost(overview.spend),
    "Tokens in all": compact(tokens(overview.spend)),
  });
  return (
    <div className="panes charts">
      <dl className="pane pair">
        {totals.map(([name, total]) => (
          <div key={name}>
            <dt className="muted small">{name}</dt>
            <dd className="title">{total}</dd>
          </div>
        ))}
      </dl>
      <Chart
        title="Regions held"
        rounds={roundsOf(weeks)}
        series={holdings(weeks, overview.nation ?? "Us")}
        whole
        format={String}
      />
      {tokens(overview.spend) === 0 ? (
        <p className="pane muted unspent">Tokens and cost per turn are charted here once a model has played.</p>
      ) : (
        <>
          {" "}
          <Chart
            title="Tokens per turn"
            {...perTurn("Read and written", (week) => tokens(week.spend))}
            whole
            format={compact}
          />
          <Chart
            title="Cost per turn"
            {...perTurn("The model", ({ spend }) => (spend.unpriced_calls > 0 ? null : spend.dollars))}
            format={dollars}
          />
        </>
      )}
    </div>
  );
}
