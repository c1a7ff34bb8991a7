import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";
import { rem } from "./size";

type Props<T> = {
  items: T[];
  /** Of one row, in rem. */
  height: number;
  /** A row to keep in view. */
  current?: number;
  children: (item: T) => ReactNode;
};

/** Renders only the rows in view. */
export function LongList<T>({ items, height, current = -1, children }: Props<T>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rem(height),
    overscan: 5,
  });
  useEffect(() => {
    if (current >= 0) rows.scrollToIndex(current);
  }, [rows, current]);
  return (
    <div ref={scroller} className="scroll grow">
      <div className="rows" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start, size }) => (
          <div key={index} style={{ top: start, height: size }}>
            {children(items[index] as T)}
          </div>
        ))}
      </div>
    </div>
  );
}
