import { useEffect, useState } from "react";

const BETWEEN_KEYS = 200;

/** A text that is being typed, as it was at the last pause. The first words are not waited for. */
export function useSettled(text: string): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(settle, BETWEEN_KEYS, text);
    return () => clearTimeout(timer);
  }, [text]);
  return settled || text;
}
