import type { RetryRequest, Settings } from "@firn/engine";
import { resolveIncidentsOfJob } from "../alerts/incidents.ts";
import type { DataDirectory } from "../data-directory.ts";
import { HAS_ANYTHING_FAILED, HAS_FAILED_ROWS, retry } from "../mirror/redo.ts";
import { foreseen, notFound } from "../problem.ts";
import { publish } from "../state/events.ts";
import type { Job, JobState, JobTable } from "../state/models.ts";
import type { State } from "../state/state.ts";
import { refuseRemovedConnections, restart, resume } from "./activation.ts";
import { JobDraft } from "./draft.ts";
import { parseFindingId } from "./findings.ts";
import { ACTIVE_STATES, checkAction, type JobAction, UNFINISHED_STATES } from "./job-state.ts";
import type { JobRequest } from "./request.ts";
import { layerSettings } from "./settings.ts";
import { type JobStart, startJob } from "./start.ts";
import type { JobStore } from "./store.ts";

/** What people and scripts can do to jobs. */
export class JobCommands {
  constructor(
    readonly state: State,
    readonly store: JobStore,
    readonly directory: DataDirectory,
    readonly settings: Partial<Settings>,
  ) {}

  async start(request: JobRequest, createdBy: string): Promise<JobStart> {
    const started = await startJob(this, request, createdBy);
    if (started.outcome === "RESUMED")
      await this.#forChildren(started.job.id, ["PAUSED"], (childId) => this.resume(childId, {}));
    return started;
  }

  async pause(id: string): Promise<Job> {
    const job = await this.#stop(id, "PAUSE", "PAUSED", "Paused.");
    await this.#forChildren(id, ACTIVE_STATES, (childId) => this.pause(childId));
    return job;
  }

  async cancel(id: string): Promise<Job> {
    const job = await this.#stop(id, "CANCEL", "CANCELLED", "Cancelled.");
    await this.#forChildren(id, UNFINISHED_STATES, (childId) => this.cancel(childId));
    return job;
  }

  async resume(id: string, settings: Partial<Settings>): Promise<Job> {
    const job = await this.#reactivate(id, "RESUME", settings, resume);
    await this.#forChildren(id, ["PAUSED"], (childId) => this.resume(childId, settings));
    return job;
  }

  restart(id: string, settings: Partial<Settings>): Promise<Job> {
    return this.#reactivate(id, "RESTART", settings, restart);
  }

  retry(id: string, name?: string | null): Promise<Job> {
    return this.#reactivate(id, "RETRY", {}, async (draft) => {
      if (name != null && (await draft.loadTables({ name })).length === 0)
        throw notFound("table in the job", name);
      const tables = await draft.loadTables({ name: name ?? undefined, ...HAS_ANYTHING_FAILED });
      await retry(draft, new Map(tables.map((table) => [table, {}])));
    });
  }

  retryRows(id: string, failureIds?: string[] | null): Promise<Job> {
    return this.#reactivate(id, "RETRY", {}, async (draft) => {
      const tables = await draft.loadTables(HAS_FAILED_ROWS);
      if (!failureIds) return retry(draft, new Map(tables.map((table) => [table, {}])));

      const failures = failureIds.map(parseFindingId);
      const requests = new Map<JobTable, RetryRequest>();
      for (const table of tables) {
        const sysIds = failures.filter(([passId]) => passId === table.passId).map(([, , sysId]) => sysId);
        if (sysIds.length > 0) requests.set(table, { sysIds });
      }
      await retry(draft, requests);
    });
  }

  delete(id: string): Promise<Job> {
    return this.state.db.$transaction(async (transaction) => {
      const { job } = await JobDraft.open(transaction, id);
      checkAction(job, "DELETE");
      await publish(transaction, { type: "job", jobId: id, revision: job.revision + 1 });
      await resolveIncidentsOfJob(transaction, id);
      return transaction.job.delete({ where: { id } });
    });
  }

  #stop(id: string, action: JobAction, state: JobState, message: string): Promise<Job> {
    return this.store.change(id, (draft) => {
      checkAction(draft.job, action);
      draft.enterState(state);
      // A paused job has a problem only if that is what paused it.
      if (state === "PAUSED") draft.setProblem(null);
      draft.log({ level: "info", phase: "job", message });
    });
  }

  async #forChildren(parentId: string, states: JobState[], act: (id: string) => Promise<Job>): Promise<void> {
    for (const child of await this.state.db.job.findMany({ where: { parentId, state: { in: states } } })) {
      await act(child.id).catch((error) => {
        // It has ended meanwhile.
        if (foreseen(error)?.code !== "ACTION_NOT_ALLOWED") throw error;
      });
    }
  }

  #reactivate(
    id: string,
    action: JobAction,
    settings: Partial<Settings>,
    edit: (draft: JobDraft) => Promise<void>,
  ) {
    return this.store.change(id, async (draft) => {
      checkAction(draft.job, action);
      await refuseRemovedConnections(draft);
      Object.assign(draft.job, layerSettings(this.settings, draft.job, settings));
      await edit(draft);
    });
  }
}
