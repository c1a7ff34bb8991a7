import { scaleLinear } from "d3-scale";
import { area, curveStepAfter, line } from "d3-shape";
import { type ReactNode, useState } from "react";
import { Section } from "../parts/layout";
import { rem, useSize } from "../parts/size";

/** `null` is unknown, and is drawn as a gap. */
export type Series = { name: string; colour: string; values: (number | null)[] };

type Props = {
  title: string;
  rounds: number[];
  series: Series[];
  whole?: boolean;
  gap?: string;
  /** Levels that are asked for, each with its words. */
  marks?: [string, number][];
  format: (value: number) => string;
};

/** The first series is ours, and is filled. */
export function Chart({ title, rounds, series, whole, gap = "unknown", marks = [], format }: Props): ReactNode {
  const [measure, { width, height }] = useSize();
  const [pointed, point] = useState<number>();
  const [first = 1, last = 1] = [rounds[0], rounds.at(-1)];
  const levels = [...series.flatMap(({ values }) => values), ...marks.map(([, level]) => level)];
  const [least = 0, most = 0] = [Math.min, Math.max].map((end) => levels.reduce<number>((a, b) => end(a, b ?? 0), 0));
  const x = scaleLinear([first, last + 1], [rem(4), width - rem(0.5)]).clamp(true);
  const y = scaleLinear([least, most > least ? most : 1], [height - rem(2), rem(marks.length > 0 ? 1.4 : 0.6)]).nice(4);
  const at = pointed ?? rounds.length - 1;

  // The last value lasts for its round too.
  const steps = (values: Series["values"]): Series["values"] => [...values, values.at(-1) ?? null];
  const xOf = (_: unknown, place: number): number => x(rounds[place] ?? last + 1);
  const known = (value: number | null): boolean => value !== null;
  const stroke = line<number | null>(xOf, (value) => y(value ?? 0))
    .defined(known)
    .curve(curveStepAfter);
  const fill = area<number | null>(xOf, y(0), (value) => y(value ?? 0))
    .defined(known)
    .curve(curveStepAfter);

  return (
    <Section title={title} aside={<span className="muted small figure">Round {rounds[at]}</span>}>
      <ul className="row wrap key">
        {series.map(({ name, colour, values }) => (
          <li key={name} className="row">
            <span className="swatch" style={{ background: colour }} />
            <span className="clip">{name}</span>
            <strong className="figure">{known(values[at] ?? null) ? format(values[at] ?? 0) : gap}</strong>
          </li>
        ))}
      </ul>
      <div
        ref={measure}
        className="plot"
        onPointerMove={({ clientX, currentTarget }) => {
          const round = x.invert(clientX - currentTarget.getBoundingClientRect().left);
          point(rounds.findLastIndex((it) => it <= round));
        }}
        onPointerLeave={() => point(undefined)}
      >
        <svg width={width} height={height} role="img" aria-label={`${title}, by round`}>
          {y
            .ticks(4)
            .filter((value) => !whole || Number.isInteger(value))
            .map((value) => (
              <g key={value} transform={`translate(0 ${y(value)})`}>
                <line x1={x(first)} x2={x(last + 1)} />
                <text x={x(first) - 8} dy="0.32em" textAnchor="end">
                  {format(value)}
                </text>
              </g>
            ))}
          {x
            .ticks(width / rem(7))
            .filter((round) => Number.isInteger(round) && round <= last)
            .map((round) => (
              <text key={round} x={x(round)} y={height - rem(0.4)} textAnchor="middle">
                {round}
              </text>
            ))}
          <path className="fill" d={fill(steps(series[0]?.values ?? [])) ?? ""} />
          {series.toReversed().map(({ name, colour, values }) => (
            <path key={name} className="stroke" d={stroke(steps(values)) ?? ""} style={{ stroke: colour }} />
          ))}
          {marks.map(([words, level]) => (
            <g key={words} className="asked" transform={`translate(0 ${y(level)})`}>
              <line x1={x(first)} x2={x(last + 1)} />
              <text x={x(first) + 6} y={-5}>
                {words}
              </text>
            </g>
          ))}
          {pointed !== undefined && <line className="pointer" x1={xOf(0, at)} x2={xOf(0, at)} y2={y(0)} />}
        </svg>
      </div>
    </Section>
  );
}
