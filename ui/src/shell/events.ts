import { useEffect, useEffectEvent } from "react";

type Source<T> = { listen: (heard: (event: { payload: T }) => void) => Promise<() => void> };

export function useShellEvent<T>(source: Source<T>, handler: (payload: T) => void): void {
  const heard = useEffectEvent(handler);
  useEffect(() => {
    const listening = source.listen((event) => heard(event.payload));
    return () => void listening.then((stop) => stop());
  }, [source]);
}
