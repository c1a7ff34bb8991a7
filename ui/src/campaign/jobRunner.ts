import type { Ending, Job, PlanEdits, Trouble } from "../bindings";
import { Store } from "../shell/store";
import { asTrouble } from "../shell/trouble";

export type JobShell = {
  saveEdits: () => Promise<Trouble | undefined>;
  /** `again` takes up a job that failed, so that it plays no more turns than were first asked for. */
  run: (job: Job, again: boolean) => Promise<Ending>;
  /** Reads again whatever the jobs may have changed. */
  settle: (jobs: Job[]) => Promise<unknown>;
};

export type JobState = { kind: "idle" | "running" } | { kind: "failed"; trouble: Trouble };

/** Runs one job at a time, and remembers the one that failed. */
export class JobRunner extends Store<JobState> {
  #last: { job: Job; sent: boolean } = { job: { kind: "show" }, sent: false };

  constructor(readonly shell: JobShell) {
    super({ kind: "idle" });
  }

  run = (job: Job): Promise<void> => this.#start(job, false);

  /** Takes up the failed job, after `first` if something has to be mended. An approval takes its latest edits. */
  resume(first?: Job, edits?: PlanEdits): Promise<void> {
    const { job, sent } = this.#last;
    if (this.state.kind !== "failed") return this.#start({ kind: "show" }, false, first);
    const samePlan = job.kind === "approve" && edits?.proposal === job.edits.proposal;
    return this.#start(samePlan ? { ...job, edits } : job, sent, first);
  }

  dismiss(): void {
    if (this.state.kind === "failed") this.set({ kind: "idle" });
  }

  async #start(job: Job, sent: boolean, first?: Job): Promise<void> {
    if (this.state.kind === "running") return;
    this.#last = { job, sent };
    this.set({ kind: "running" });
    const jobs = first ? [first, job] : [job];
    const trouble = await this.#work(jobs).catch(asTrouble);
    await this.shell.settle(jobs);
    this.set(trouble ? { kind: "failed", trouble } : { kind: "idle" });
  }

  async #work(jobs: Job[]): Promise<Trouble | undefined> {
    const unsaved = await this.shell.saveEdits();
    if (unsaved) {
      return { ...unsaved, message: `Nothing was played, because your last edit was not saved. ${unsaved.message}` };
    }
    const again = this.#last.sent;
    this.#last.sent = true;
    for (const job of jobs) if ((await this.shell.run(job, again)) === "stopped") break;
    return undefined;
  }
}
