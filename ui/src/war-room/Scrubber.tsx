import { History, Pause } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { Week } from "../bindings";
import { Button, IconButton } from "../parts/Button";

const FRAME_TIME = 300;
/** A time-lapse of a long campaign skips turns, so as to last about a minute. */
const MOST_FRAMES = 200;

type Props = { history: Week[]; at: number | undefined; onScrub: (at: number | undefined) => void };

/** `at` is a place in `history`, and `undefined` is now. */
export function Scrubber({ history, at, onScrub }: Props): ReactNode {
  const [playing, setPlaying] = useState(false);
  const now = history.length;
  function move(to: number, andPlay = false): void {
    onScrub(to < now ? to : undefined);
    setPlaying(andPlay && to < now);
  }
  const step = useEffectEvent(() => move((at ?? now) + Math.ceil(now / MOST_FRAMES), true));
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(step, FRAME_TIME);
    return () => clearInterval(timer);
  }, [playing]);

  const round = at === undefined ? "Now" : `Round ${history[at]?.round}`;
  return (
    <div className="scrubber row">
      <IconButton
        label={playing ? "Pause the time-lapse" : "Play the time-lapse"}
        icon={playing ? Pause : History}
        disabled={now === 0}
        onClick={() => (playing ? setPlaying(false) : move(at ?? 0, true))}
      />
      <input
        type="range"
        className="grow"
        aria-label="Turn"
        aria-valuetext={round}
        min={0}
        max={now}
        value={at ?? now}
        disabled={now === 0}
        onChange={(event) => move(event.target.valueAsNumber)}
      />
      <Button look="quiet" disabled={at === undefined} onClick={() => move(now)}>
        Back to now
      </Button>
    </div>
  );
}
