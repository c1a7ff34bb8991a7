import type { ReactNode } from "react";
import type { GameKind, ModelChoice } from "../bindings";
import { Note } from "../parts/layout";

export function PlannerWarning({ model, game }: { model: ModelChoice; game: GameKind }): ReactNode {
  if (model.provider !== "built-in" || game === "practice") return null;
  return (
    <Note tone="warn">
      A real game charges for every turn, and a model plays it far better than the built-in planner.
    </Note>
  );
}
