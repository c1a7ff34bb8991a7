import { type ReactNode, useEffect, useState } from "react";
import { Note } from "./layout";

/** Seconds. Few answers take this long. */
const PATIENCE = 90;

/** The time, every second. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

const useSecondsSince = (since: number): number => Math.max(Math.floor((useNow() - since) / 1000), 0);

/** A screen reader is not told of each second. */
export function Elapsed({ since }: { since: number }): ReactNode {
  const seconds = useSecondsSince(since);
  return (
    <span className="figure muted" aria-live="off">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}

/** Nothing, until a model has been silent for long. */
export function SlowModel({ since, actions }: { since: number; actions: ReactNode }): ReactNode {
  if (useSecondsSince(since) < PATIENCE) return null;
  return (
    <Note tone="warn" actions={actions}>
      The model has not answered after <Elapsed since={since} />. It may be slow, or stuck.
    </Note>
  );
}
