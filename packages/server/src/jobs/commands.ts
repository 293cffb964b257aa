import type { RetryRequest, Settings } from "@firn/engine";
import type { DataDirectory } from "../data-directory.ts";
import { notFound } from "../problem.ts";
import type { Job, JobTable } from "../state/models.ts";
import type { State } from "../state/state.ts";
import {
  HAS_ANYTHING_FAILED,
  HAS_FAILED_ROWS,
  refuseRemovedConnections,
  restart,
  resume,
  retry,
} from "./activation.ts";
import { JobDraft } from "./draft.ts";
import { parseFindingId } from "./findings.ts";
import { checkAction, type JobAction } from "./job-state.ts";
import { layerSettings } from "./settings.ts";
import { type JobStart, type MirrorRequest, startMirror } from "./start.ts";
import type { JobStore } from "./store.ts";

/** What people and scripts can do to jobs. */
export class JobCommands {
  constructor(
    readonly state: State,
    readonly store: JobStore,
    readonly directory: DataDirectory,
    readonly settings: Partial<Settings>,
  ) {}

  startMirror(request: MirrorRequest, createdBy: string): Promise<JobStart> {
    return startMirror(this, request, createdBy);
  }

  pause(id: string): Promise<Job> {
    return this.store.change(id, (draft) => {
      checkAction(draft.job, "PAUSE");
      draft.enterState("PAUSED");
      draft.log({ level: "info", phase: "job", message: "Paused." });
    });
  }

  cancel(id: string): Promise<Job> {
    return this.store.change(id, (draft) => {
      checkAction(draft.job, "CANCEL");
      draft.enterState("CANCELLED");
      draft.log({ level: "info", phase: "job", message: "Cancelled." });
    });
  }

  resume(id: string, settings: Partial<Settings>): Promise<Job> {
    return this.#reactivate(id, "RESUME", settings, resume);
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
      await this.state.events.publish(transaction, { type: "job", jobId: id, revision: job.revision + 1 });
      return transaction.job.delete({ where: { id } });
    });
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
