import { useEffect, useState } from "react";
import { commands, type Job, type Overview, type PlanEdits, type Trouble } from "../bindings";
import { letterOf, NO_LETTER } from "../diplomacy/letter";
import { keySaved } from "../models/keys";
import { written } from "../plan/edits";
import { editsShown } from "../plan/planEditor";
import { planEditorOf } from "../plan/waiting";
import { refresh } from "../shell/client";
import { useStore } from "../shell/store";
import { saveEdits } from "../shell/unsaved";
import { JobRunner } from "./jobRunner";
import { rereadFiles, useStatus } from "./queries";

export type Jobs = {
  busy: boolean;
  /** Why the last job could not be done. */
  trouble: Trouble | null;
  dismiss: () => void;
  run: (job: Job) => void;
  /** Takes up the interrupted job, after `first` if something has to be mended. */
  resume: (first?: Job) => void;
  /** Carries out the waiting plan, with the ruler's edits. */
  approve: () => void;
};

export function useJobs(id: string, overview: Overview): Jobs {
  const { awaiting } = overview;
  const editor = planEditorOf(id);
  useEffect(() => editor.follow(awaiting), [editor, awaiting]);
  const edits = (): PlanEdits | undefined => (awaiting ? written(editsShown(awaiting, editor.state)) : undefined);

  const [runner] = useState(
    () =>
      new JobRunner({
        saveEdits: () => keySaved().then(() => saveEdits(id)),
        run: async (job, again) => {
          const ending = await commands.run(id, job, again);
          if (ending === "sent") letterOf(id).set(NO_LETTER);
          return ending;
        },
        settle: ([first]) =>
          Promise.all([rereadFiles(id), refresh("status", id), first?.kind === "teach" && refresh("games")]),
      }),
  );
  const state = useStore(runner);
  const paused = useStatus(id, ({ activity }) => (activity.kind === "paused" ? activity.trouble : null)) ?? null;
  const [dismissed, setDismissed] = useState<Trouble | null>();
  const unseen = state.kind === "running" || paused === dismissed ? null : paused;

  return {
    busy: state.kind === "running",
    trouble: state.kind === "failed" ? state.trouble : unseen,
    dismiss: () => {
      runner.dismiss();
      setDismissed(paused);
    },
    run: runner.run,
    resume: (first) => runner.resume(first, edits()),
    approve: () => {
      const approved = edits();
      if (approved) runner.run({ kind: "approve", edits: approved });
    },
  };
}
