import { useVirtualizer } from "@tanstack/react-virtual";
import { scaleLinear } from "d3-scale";
import { type CSSProperties, type ReactNode, useRef } from "react";
import { rem, useSize } from "../parts/size";
import { type Lane, operationName, PHASES, STATES, spanOf } from "./lanes";

export type Pick = { operation: string; step?: string };

type Scale = ReturnType<typeof scaleLinear<number>>;
type RowProps = { lane: Lane; x: Scale; style: CSSProperties; onPick: (pick: Pick) => void };

function Row({ lane: { operation, open, phase, marks, from, to }, x, style, onPick }: RowProps): ReactNode {
  const id = operation.operation_id;
  const [first = 0, last = 0] = x.domain();
  // Of the steps from before the axis begins, the last waits at its edge.
  const earlier = marks.findLast(({ round }) => round < first);
  const shown = marks.filter((mark) => mark.round >= first || mark === earlier);
  return (
    <div className={open ? "lane open" : "lane"} style={style}>
      <button type="button" className="row" title={operation.goal} onClick={() => onPick({ operation: id })}>
        <span className="clip grow">{operationName(operation)}</span>
        {phase !== "under_way" && <span className={`phase ${phase}`}>{PHASES[phase]}</span>}
      </button>
      <div className="track">
        {to >= first && <span className="span" style={{ left: x(from), width: x(to) - x(from) }} />}
        {shown.map(({ step, state, round }, place) => {
          // Steps of the same round stand side by side.
          const nudge = shown.slice(place + 1).filter((later) => Math.min(later.round, last) === Math.min(round, last));
          const label = `${step.action} (${STATES[state]}, round ${round})`;
          return (
            <button
              key={step.step_id}
              type="button"
              style={{ left: x(round) - nudge.length * rem(1) }}
              aria-label={label}
              title={label}
              onClick={() => onPick({ operation: id, step: step.step_id })}
            >
              <span className={`mark ${state}`} />
            </button>
          );
        })}
      </div>
    </div>
  );
}

export function Lanes({ lanes, now, onPick }: { lanes: Lane[]; now: number; onPick: (pick: Pick) => void }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [axis, { width }] = useSize();
  const rows = useVirtualizer({
    count: lanes.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rem(2.1),
    overscan: 1,
  });
  const { startIndex = 0, endIndex = 0 } = rows.range ?? {};
  const inView = lanes.slice(Math.min(startIndex, lanes.length - 1), endIndex + 1);
  const [first, last] = spanOf(inView, now, Math.floor(width / rem(1)));
  const x = scaleLinear([first, last], [rem(1.5), width - rem(2.5)]).clamp(true);
  const ticks = x
    .ticks(width / rem(5))
    .filter((round) => Number.isInteger(round) && Math.abs(x(round) - x(now)) > rem(2));
  return (
    <div className="lanes">
      <div className="lane axis muted small figure" aria-hidden="true">
        <span>Operation, by round</span>
        <div className="track" ref={axis}>
          {[...ticks, ...(now <= last ? [now] : [])].map((round) => (
            <span key={round} className={round === now ? "tick now" : "tick"} style={{ left: x(round) }}>
              {round}
            </span>
          ))}
        </div>
      </div>
      <div ref={scroller} className="scroll">
        <div className="rows" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start, size }) => {
            const lane = lanes[index] as Lane;
            const style = { top: start, height: size };
            return <Row key={lane.operation.operation_id} lane={lane} x={x} style={style} onPick={onPick} />;
          })}
        </div>
      </div>
    </div>
  );
}
