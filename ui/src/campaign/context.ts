import { createContext, use } from "react";
import type { CampaignStanding } from "../bindings";
import type { Jobs } from "./jobs";

export const TABS = [
  ["war_room", "War room"],
  ["diplomacy", "Diplomacy"],
  ["charts", "Charts"],
  ["constitution", "Constitution"],
  ["inspector", "Inspector"],
  ["settings", "Settings"],
] as const;

export type Tab = (typeof TABS)[number][0];
export type Topic = "brain" | "game" | "limits" | "doctor" | "streaming" | "appearance";
export type Place = { tab: Tab; topic?: Topic; turn?: number };

export type OpenCampaign = CampaignStanding & Jobs & { id: string; go: (place: Place) => void };

export const CampaignContext = createContext<OpenCampaign | undefined>(undefined);

export function useCampaign(): OpenCampaign {
  const campaign = use(CampaignContext);
  if (!campaign) throw new Error("No campaign is open.");
  return campaign;
}
