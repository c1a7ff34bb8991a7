import { type ReactNode, useState } from "react";
import { Button } from "../parts/Button";

const PAGE = 30;

/** The latest of `items`, with a button that shows earlier ones. */
export function useLatest<T>(items: T[], noun: string): [shown: T[], first: number, more: ReactNode] {
  const [count, setCount] = useState(PAGE);
  const first = Math.max(items.length - count, 0);
  const more = first > 0 && (
    <Button look="quiet" onClick={() => setCount(count + PAGE)}>
      Show earlier {noun}
    </Button>
  );
  return [items.slice(first), first, more];
}
