import { useState } from "react";
import { commands, type Job, type Overview, type Plan, type Trouble } from "../bindings";
import { keySaved } from "../models/keys";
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
  /** The plan that awaits approval, with the ruler's edits. */
  draft: Plan | undefined;
  edit: (plan: Plan) => void;
};

export function useJobs(id: string, overview: Overview): Jobs {
  const awaiting = overview.awaiting?.plan;
  const [edited, setEdited] = useState<{ from?: Plan; to: Plan }>();
  const draft = edited && edited.from === awaiting ? edited.to : awaiting;

  const [runner] = useState(
    () =>
      new JobRunner({
        saveEdits: () => keySaved().then(() => saveEdits(id)),
        run: (job, again) => commands.run(id, job, again),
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
    resume: (first) => runner.resume(first, draft),
    draft,
    edit: (to) => setEdited({ from: awaiting, to }),
  };
}
