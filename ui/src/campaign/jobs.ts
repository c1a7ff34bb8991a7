import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { commands, type Job, type Overview, type Plan, type Trouble } from "../bindings";
import { refresh } from "../shell/client";
import { saveEdits } from "../shell/unsaved";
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

  const last = useRef<{ job: Job; sent: boolean }>({ job: { kind: "show" }, sent: false });
  const running = useMutation({
    mutationFn: async (jobs: Job[]) => {
      const unsaved = await saveEdits(id);
      if (unsaved) {
        const message = `Nothing was played, because your last edit is not saved. ${unsaved.message}`;
        throw { message, remedy: { kind: "rethink" } } satisfies Trouble;
      }
      const again = last.current.sent;
      last.current.sent = true;
      for (const job of jobs) if ((await commands.run(id, job, again)) === "stopped") return;
    },
    onSettled: (_, __, jobs) =>
      Promise.all([rereadFiles(id), refresh("status", id), jobs[0]?.kind === "teach" && refresh("games")]),
  });
  const paused = useStatus(id, ({ activity }) => (activity.kind === "paused" ? activity.trouble : null));
  const [dismissed, setDismissed] = useState<Trouble | null>();

  function start(job: Job, sent = false, first?: Job): void {
    last.current = { job, sent };
    setDismissed(undefined);
    running.mutate(first ? [first, job] : [job]);
  }

  function resume(first?: Job): void {
    const { job, sent } = last.current;
    if (!running.isError) start({ kind: "show" }, false, first);
    else start(job.kind === "approve" && draft ? { ...job, plan: draft } : job, sent, first);
  }

  function dismiss(): void {
    running.reset();
    setDismissed(paused);
  }

  return {
    busy: running.isPending,
    trouble: running.isPending ? null : (running.error ?? (paused === dismissed ? null : (paused ?? null))),
    dismiss,
    run: (job) => void (running.isPending || start(job)),
    resume: (first) => void (running.isPending || resume(first)),
    draft,
    edit: (to) => setEdited({ from: awaiting, to }),
  };
}
