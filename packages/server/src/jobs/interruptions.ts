import { shardOf } from "../mirror/table-rows.ts";
import { type Explained, explanation, type ServerProblemCode } from "../problem.ts";
import type { JobTable, WorkUnit } from "../state/models.ts";
import type { Tuning } from "../tuning.ts";
import type { JobDraft } from "./draft.ts";
import { allowedActions, isActive } from "./job-state.ts";

/** Every other table would meet these too, so they fail the job rather than one table after another. */
const JOB_WIDE: ServerProblemCode[] = [
  "INSTANCE_UNREACHABLE",
  "INSTANCE_UNAVAILABLE",
  "ARCHIVE_UNREACHABLE",
  "ARCHIVE_FULL",
  "STATE_UNREACHABLE",
  "STATE_FULL",
];

/** These say nothing about the table, and must not replace a last error that does. */
const HANDOVERS: ServerProblemCode[] = ["WORKER_LOST", "LEASE_LOST"];

const WORKER_LOST: Explained = {
  code: "WORKER_LOST",
  message: "Its worker stopped answering.",
  remedy: "If that keeps happening, look for a crash or a lack of memory on the worker's machine.",
};

export function release(unit: WorkUnit): void {
  unit.workerId = null;
  unit.fence = null;
}

export function failJob(draft: JobDraft, problem: Explained): void {
  draft.enterState("FAILED");
  draft.setProblem(problem);
  draft.log({ level: "error", phase: "job", message: `The job failed. ${explanation(problem)}` });
}

/** Nothing is wrong with such a job. One that a sync has started fails instead, which has the sync try again. */
function pausesFor({ job }: JobDraft, { code }: Explained): boolean {
  return code === "ARCHIVE_FULL" && job.parentId === null && allowedActions(job).includes("PAUSE");
}

function pauseJob(draft: JobDraft, problem: Explained): void {
  draft.enterState("PAUSED");
  draft.setProblem(problem);
  draft.log({ level: "error", phase: "job", message: `Paused. ${explanation(problem)}` });
}

function failTable(draft: JobDraft, table: JobTable, unit: WorkUnit, lastError: string): void {
  const shard = shardOf(draft, table, unit.shardNumber);
  if (shard) {
    draft.enterShardPhase(shard, "FAILED");
    shard.lastError = lastError;
  }
  draft.enterTablePhase(table, "FAILED");
  table.lastError = lastError;
  draft.log({ level: "error", phase: "job", table: table.name, message: lastError });
}

/** Queues the work again after a pause, or gives up on it when it has been interrupted too often. */
export function interrupt(draft: JobDraft, unit: WorkUnit, problem: Explained, tuning: Tuning): void {
  release(unit);
  if (!isActive(draft.job.state)) return;
  const table = draft.tables.get(unit.tableId);
  const attempts = ++unit.interruptions;
  if (attempts > tuning.maxInterruptions) {
    const last = {
      code: problem.code,
      remedy: problem.remedy,
      message: `Gave up after ${attempts} attempts. ${problem.message}`,
    };
    if (pausesFor(draft, problem)) pauseJob(draft, problem);
    else if (table && !JOB_WIDE.includes(problem.code)) failTable(draft, table, unit, explanation(last));
    else failJob(draft, last);
    return;
  }

  const isHandover = HANDOVERS.includes(problem.code);
  const ceilingMs = Math.min(tuning.backoffMaxMs, tuning.backoffBaseMs * 2 ** (attempts - 1));
  const delayMs = isHandover && attempts === 1 ? 0 : ceilingMs * (0.75 + Math.random() / 4);
  unit.notBefore = new Date(draft.now.getTime() + delayMs);
  if (!isHandover) {
    draft.setProblem(problem);
    for (const row of table ? [table, shardOf(draft, table, unit.shardNumber)] : []) {
      if (row) row.lastError = explanation(problem);
    }
  }
  const when = delayMs === 0 ? "now" : `in ${Math.ceil(delayMs / 1000)} s`;
  draft.log({
    level: "warn",
    phase: "job",
    table: table?.name,
    shard: unit.shardNumber ?? undefined,
    message: `${problem.message} Trying again ${when} (${attempts} of ${tuning.maxInterruptions}).`,
  });
}

export function interruptAbandoned(draft: JobDraft, tuning: Tuning): void {
  const live = new Set(draft.liveWorkers.map((worker) => worker.id));
  for (const unit of draft.units.all) {
    if (unit.workerId !== null && !live.has(unit.workerId)) interrupt(draft, unit, WORKER_LOST, tuning);
  }
}
