import { isShardRunnable, isTableFinished } from "@firn/engine";
import type { Job, JobTable, Worker } from "../state/models.ts";
import type { Tuning } from "../tuning.ts";
import { admitTables } from "./admission.ts";
import type { JobDraft } from "./draft.ts";
import { interruptAbandoned } from "./interruptions.ts";
import { isActive } from "./job-state.ts";
import { measureRate } from "./rate.ts";
import { settingsOf } from "./settings.ts";
import { moveTotals } from "./totals.ts";
import { concludeJob } from "./verdict.ts";

export function mayWorkOn(worker: Pick<Worker, "onlyJobIds" | "dataDirectoryId">, job: Job): boolean {
  const reachesArchive = job.dataDirectoryId === null || job.dataDirectoryId === worker.dataDirectoryId;
  return reachesArchive && (worker.onlyJobIds.length === 0 || worker.onlyJobIds.includes(job.id));
}

export function hasWorker({ liveWorkers, job }: JobDraft): boolean {
  return liveWorkers.some((worker) => mayWorkOn(worker, job));
}

/** A job that nobody can work on gives up its tables, or other jobs would wait for them for ever. */
function waitForWorker(draft: JobDraft, started: JobTable[]): void {
  for (const table of started) table.isWaiting = !isTableFinished(table.phase);
  draft.units.remove(() => true);
  if (draft.job.state !== "RUNNING") return;
  draft.enterState("PENDING");
  draft.log({ level: "info", phase: "job", message: "No worker is left. The job goes on when one starts." });
}

/** A started table always has a unit: its runnable shards, or else its next step. */
function continueTable(draft: JobDraft, table: JobTable): void {
  if (isTableFinished(table.phase)) {
    draft.units.remove((unit) => unit.tableId === table.id);
    return;
  }
  const units = draft.unitsOf(table);
  if (units.some((unit) => unit.kind === "TABLE")) return;

  const room = Math.max(0, settingsOf(draft.job).MaxConcurrentShardsPerTable - units.length);
  const shards = draft
    .shardsOf(table)
    .filter(
      (shard) => isShardRunnable(shard.phase) && !units.some((unit) => unit.shardNumber === shard.number),
    )
    .slice(0, room);
  for (const shard of shards) draft.addUnit("SHARD", table, shard);
  if (units.length + shards.length === 0) draft.addUnit("TABLE", table);
}

async function planUnits(draft: JobDraft): Promise<void> {
  const { job, units } = draft;
  // Work that is held stays until its worker has stopped, and said how far it came.
  if (!isActive(job.state)) return units.remove((unit) => unit.workerId === null);

  const startedIds = new Set(draft.isReactivated ? [] : units.asLoaded.map((unit) => unit.tableId));
  const started = draft.tables.all.filter((table) => startedIds.has(table.id));
  if (!hasWorker(draft)) return waitForWorker(draft, started);
  if (!job.isPlanned) return units.all.length === 0 ? draft.addUnit("PLAN") : undefined;
  for (const table of started) continueTable(draft, table);
  await admitTables(draft);
}

function measure(draft: JobDraft): void {
  const { job, now } = draft;
  const isRunning = job.state === "RUNNING";
  const units = isRunning ? draft.units.all : [];
  const tableIds = new Set(units.map((unit) => unit.tableId));
  const shardIds = new Set(units.map((unit) => `${unit.tableId}.${unit.shardNumber}`));
  measureRate(job, isRunning && job.isPlanned, now);
  for (const table of draft.tables.all)
    measureRate(table, tableIds.has(table.id) && table.phase === "COPYING", now);
  for (const shard of draft.shards.all) measureRate(shard, shardIds.has(shard.id), now);

  const delayed = units.filter((unit) => unit.workerId === null && unit.notBefore > now);
  job.nextAttemptAt = delayed.map((unit) => unit.notBefore).sort((a, b) => +a - +b)[0] ?? null;
}

/** Ends every change to a job: decides which work units it should have now, and whether it is over. */
export async function schedule(draft: JobDraft, tuning: Tuning): Promise<void> {
  const { job } = draft;
  interruptAbandoned(draft, tuning);
  await planUnits(draft);
  moveTotals(job, draft.tables.asLoaded, draft.tables.all);
  if (isActive(job.state) && job.isPlanned && draft.units.all.length === 0) {
    await draft.loadTables({ isWaiting: true }, 1);
    if (!draft.tables.all.some((table) => table.isWaiting)) await concludeJob(draft);
  }
  measure(draft);
}
