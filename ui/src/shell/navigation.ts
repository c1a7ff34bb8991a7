import { createContext, use } from "react";

export type Screen = { name: "campaigns" | "campaign" } | { name: "new"; constitution?: string };

type Ways = {
  show: (screen: Screen) => void;
  opened: string | undefined;
  open: (id: string) => void;
  /** For a campaign that has been deleted. */
  forget: (id: string) => void;
};

export const Navigation = createContext<Ways | undefined>(undefined);

export function useNavigation(): Ways {
  const ways = use(Navigation);
  if (!ways) throw new Error("Navigation is used outside the app.");
  return ways;
}
