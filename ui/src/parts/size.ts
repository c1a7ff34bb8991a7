import { useCallback, useState } from "react";

const root = getComputedStyle(document.documentElement);

export const rem = (count: number): number => Math.round(count * Number.parseFloat(root.fontSize));

type Size = { width: number; height: number };

export function useSize(): [(element: Element | null) => () => void, Size] {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  const measure = useCallback((element: Element | null) => {
    const read = (): void => {
      const [width, height] = [element?.clientWidth ?? 0, element?.clientHeight ?? 0];
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    // An observer would first report after a frame had been drawn without the size.
    read();
    const observer = new ResizeObserver(read);
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [measure, size];
}
