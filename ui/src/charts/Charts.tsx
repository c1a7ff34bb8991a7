import "./charts.css";
import { ChartLine } from "lucide-react";
import type { ReactNode } from "react";
import { commands, type Holding, type Week } from "../bindings";
import { useCampaign } from "../campaign/context";
import { useFiles } from "../campaign/queries";
import { Empty } from "../parts/layout";
import { compact, cost, counted, dollars, tokens } from "../shell/words";
import { Chart, type Series } from "./Chart";

const OURS = "var(--accent)";
const COLOURS = [OURS, "#c9803a", "#4f9e8f", "#a673b8", "#8a8f99", "#c4647a"];

function lines(holdings: Holding[], weeks: Week[]): Series[] {
  return holdings.map(({ polity, regions }, place) => {
    const held = new Map(regions);
    return { name: polity, colour: COLOURS[place] ?? OURS, values: weeks.map(({ round }) => held.get(round) ?? null) };
  });
}

export function Charts(): ReactNode {
  const { overview, weeks: all } = useCampaign();
  const { data: holdings = [] } = useFiles(["holdings"], commands.holdings);
  const weeks = all.filter((week) => !week.undone);
  const decided = weeks.filter((week) => week.decided);
  if (decided.length === 0) {
    return (
      <Empty icon={ChartLine} title="Nothing to chart yet">
        Regions, tokens and cost appear here from the first turn on.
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
        series={lines(holdings, weeks)}
        whole
        gap="–"
        format={String}
      />
      {tokens(overview.spend) === 0 ? (
        <p className="pane muted unspent">Tokens and cost per turn are charted here once a model has played.</p>
      ) : (
        <>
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
