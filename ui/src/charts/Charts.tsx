import "./charts.css";
import { ChartLine } from "lucide-react";
import type { ReactNode } from "react";
import { commands, type FigureLine, type Holding, type Week } from "../bindings";
import { useCampaign } from "../campaign/context";
import { useFiles } from "../campaign/queries";
import { Empty, Scroller } from "../parts/layout";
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

const FIGURES_IN_A_ROW = 3;
const FIGURE = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function Figure({ line: { name, unit, values, marks } }: { line: FigureLine }): ReactNode {
  return (
    <Chart
      title={name}
      rounds={values.map(([round]) => round)}
      series={[{ name: unit ? `Ours, in ${unit}` : "Ours", colour: OURS, values: values.map(([, value]) => value) }]}
      marks={marks}
      format={FIGURE.format}
    />
  );
}

/** Those that a goal or a bound names. */
function Figures(): ReactNode {
  const lines = useFiles(["figures"], commands.figures).data?.filter(({ values }) => values.length > 0) ?? [];
  const rows = lines.flatMap((_, at) => (at % FIGURES_IN_A_ROW ? [] : [lines.slice(at, at + FIGURES_IN_A_ROW)]));
  return rows.map((row) => (
    <div key={row[0]?.name} className="chart-row">
      {row.map((line) => (
        <Figure key={line.name} line={line} />
      ))}
    </div>
  ));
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
    "Models today, in all campaigns": cost(overview.spend_today),
    "Model in this campaign": cost(overview.spend),
    "Tokens in this campaign": compact(tokens(overview.spend)),
  });
  return (
    <Scroller label="Charts" className="charts">
      <dl className="pane pair">
        {totals.map(([name, total]) => (
          <div key={name}>
            <dt className="muted small">{name}</dt>
            <dd className="title">{total}</dd>
          </div>
        ))}
      </dl>
      <div className="chart-row">
        <Chart
          title="Regions held"
          rounds={roundsOf(weeks)}
          series={lines(holdings, weeks)}
          whole
          gap="–"
          format={String}
        />
      </div>
      <Figures />
      {tokens(overview.spend) === 0 ? (
        <p className="pane muted">Tokens and cost per turn are charted here once a model has played.</p>
      ) : (
        <div className="chart-row">
          <Chart
            title="Tokens per turn"
            {...perTurn("Read and written", (week) => tokens(week.spend))}
            whole
            format={compact}
          />
          <Chart
            title="Cost per turn"
            {...perTurn(overview.spend.unpriced_calls > 0 ? "The model, with estimates" : "The model", ({ spend }) =>
              spend.unpriced_calls > 0 && spend.dollars === 0 ? null : spend.dollars,
            )}
            format={dollars}
          />
        </div>
      )}
    </Scroller>
  );
}
