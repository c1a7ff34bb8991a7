import type { ReactNode } from "react";
import { capitalised, joined } from "../shell/words";

/** The little of a journal line that its heading shows. */
type Line = {
  id: number;
  at: string;
  kind: string;
  act?: { type: string; text?: string; length?: string };
  verdict?: string;
  detail?: string;
  summary?: string;
  text?: string;
};

export function Records({ lines }: { lines: string[] }): ReactNode {
  const records = lines.map((line): Line => JSON.parse(line));
  const start = Date.parse(records[0]?.at ?? "");
  return (
    <div>
      {records.map((record) => {
        const { id, at, kind, act, verdict, detail, summary, text } = record;
        return (
          <details key={id} className="record">
            <summary className="entry">
              <span className="muted figure" title={at}>
                {((Date.parse(at) - start) / 1000).toFixed(2)} s
              </span>
              <span>{capitalised(kind)}</span>
              <span className="muted clip">
                {joined(act?.type, act?.text, act?.length, verdict, detail, summary, text)}
              </span>
            </summary>
            <pre>{JSON.stringify(record, null, 2)}</pre>
          </details>
        );
      })}
    </div>
  );
}
