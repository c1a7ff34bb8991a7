import { focusManager, QueryClient } from "@tanstack/react-query";
import type { Trouble } from "../bindings";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: Trouble;
  }
}

/** Commands go to the shell and not to a network, so they are neither retried nor held back while offline. */
export const client = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: "always", staleTime: Infinity, gcTime: 30_000 },
    mutations: { networkMode: "always" },
  },
});

// Coming back from another program is when a file may have been edited.
focusManager.setEventListener((onFocus) => {
  const listener = (): void => onFocus();
  window.addEventListener("focus", listener);
  return () => window.removeEventListener("focus", listener);
});

/** For what is read from files that anyone may change. */
export const fromFiles = { staleTime: 0, refetchOnWindowFocus: true } as const;

export const refresh = (...queryKey: unknown[]): Promise<void> => client.invalidateQueries({ queryKey });
