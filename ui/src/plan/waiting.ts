import { useEffect } from "react";
import { commands, type PlanEdits, type Review, type Trouble } from "../bindings";
import { rereadFiles } from "../campaign/queries";
import { kept, Store, useStore } from "../shell/store";
import { editsShown, PlanEditor } from "./planEditor";

export type WaitingPlan = {
  review: Review;
  edits: PlanEdits;
  edited: boolean;
  trouble: Trouble | undefined;
  editor: PlanEditor;
};

export const planEditorOf = (id: string): PlanEditor =>
  kept(
    id,
    "plan edits",
    () => new PlanEditor((edits) => commands.savePlanEdits(id, edits).then(() => rereadFiles(id))),
  );

/** The proposal that is on the screen, if one is. No other can be approved. */
export const planInView = (id: string): Store<number | undefined> =>
  kept(id, "plan in view", () => new Store<number | undefined>(undefined));

export function useWaitingPlan(id: string, review: Review): WaitingPlan {
  const editor = planEditorOf(id);
  const state = useStore(editor);
  const edits = editsShown(review, state);
  useEffect(() => {
    planInView(id).set(edits.proposal);
    return () => planInView(id).set(undefined);
  }, [id, edits.proposal]);
  return { review, edits, edited: review.edited || edits !== review.edits, trouble: state.trouble, editor };
}
