import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { commands, type Job, type Overview, type Plan, type Trouble, type Week } from "../bindings";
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

const jumps = (weeks: Week[]): number => weeks.filter((week) => week.jumped).length;

export function useJobs(id: string, overview: Overview, weeks: Week[]): Jobs {
  const awaiting = overview.awaiting?.plan;
  const [edited, setEdited] = useState<{ from?: Plan; to: Plan }>();
  const draft = edited && edited.from === awaiting ? edited.to : awaiting;

  const last = useRef<{ job: Job; jumps: number }>({ job: { kind: "show" }, jumps: 0 });
  const running = useMutation({
    mutationFn: async (jobs: Job[]) => {
      const unsaved = await saveEdits(id);
      if (unsaved) {
        const message = `Nothing was played, because your last edit is not saved. ${unsaved.message}`;
        throw { message, remedy: { kind: "rethink" } } satisfies Trouble;
      }
      for (const job of jobs) if ((await commands.run(id, job)) === "stopped") return;
    },
    onSettled: (_, __, jobs) =>
      Promise.all([rereadFiles(id), refresh("status", id), jobs[0]?.kind === "teach" && refresh("games")]),
  });
  const paused = useStatus(id, ({ activity }) => (activity.kind === "paused" ? activity.trouble : null));
  const [dismissed, setDismissed] = useState<Trouble | null>();

  function start(job: Job, first?: Job): void {
    last.current = { job, jumps: jumps(weeks) };
    setDismissed(undefined);
    running.mutate(first ? [first, job] : [job]);
  }

  /** What is left of a job that failed, so that no week is played twice over. */
  function remainder(): Job {
    if (!running.isError) return { kind: "show" };
    const { job } = last.current;
    const played = jumps(weeks) - last.current.jumps;
    if (job.kind === "autopilot" && typeof job.until === "object" && job.until.turns !== undefined) {
      return { ...job, until: { turns: Math.max(job.until.turns - played, 0) } };
    }
    if (played > 0 && job.kind !== "autopilot") return { kind: "show" };
    if (job.kind === "approve") return draft ? { ...job, plan: draft } : { kind: "advance" };
    return job;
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
    resume: (first) => void (running.isPending || start(remainder(), first)),
    draft,
    edit: (to) => setEdited({ from: awaiting, to }),
  };
}
