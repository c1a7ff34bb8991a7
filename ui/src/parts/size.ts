import { useCallback, useState } from "react";

const root = getComputedStyle(document.documentElement);

export const rem = (count: number): number => Math.round(count * Number.parseFloat(root.fontSize));

type Size = { width: number; height: number };

export function useSize(): [(element: Element | null) => () => void, Size] {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  const measure = useCallback((element: Element | null) => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [measure, size];
}
