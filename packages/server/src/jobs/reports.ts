import type { PlannedTable, ShardReport, TablePhase, TableReport } from "@firn/engine";
import type { Explained } from "../problem.ts";
import type { JobTable, WorkUnit } from "../state/models.ts";
import type { Tuning } from "../tuning.ts";
import type { JobDraft } from "./draft.ts";
import { failJob, interrupt, release } from "./interruptions.ts";
import { isActive } from "./job-state.ts";
import { applyPlan, applyShardReports, applyTableReport, shardOf } from "./table-rows.ts";

/** One holding of a work unit. */
export interface Claim {
  unitId: string;
  jobId: string;
  fence: number;
}

export type Progress =
  { type: "began" } | { type: "phase"; phase: TablePhase } | { type: "committed"; shard: ShardReport };

/** The last word on a claim. */
export type Outcome =
  | { type: "planned"; tables: PlannedTable[] }
  | { type: "advanced"; table: TableReport }
  | { type: "copied"; shards: ShardReport[] }
  | { type: "released" }
  | { type: "interrupted"; problem: Explained }
  | { type: "failed"; problem: Explained };

export type Report = (Progress | Outcome) & { claim: Claim };

function tableOf(draft: JobDraft, unit: WorkUnit): JobTable {
  const table = draft.tables.get(unit.tableId);
  if (!table) throw new Error(`A ${unit.kind} unit has no table`);
  return table;
}

function begin(draft: JobDraft, unit: WorkUnit): void {
  if (draft.job.state === "PENDING") draft.enterState("RUNNING");
  draft.job.startedAt ??= draft.now;
  if (unit.kind === "PLAN") return;
  const table = tableOf(draft, unit);
  if (table.phase === "PENDING") draft.enterTablePhase(table, "PREPARING");
  const shard = shardOf(draft, table, unit.shardNumber);
  if (!shard) return;
  if (shard.phase === "PENDING") draft.enterShardPhase(shard, "COPYING");
  shard.workerId = unit.workerId;
}

function commit(draft: JobDraft, unit: WorkUnit, report: ShardReport): void {
  const table = tableOf(draft, unit);
  const before = shardOf(draft, table, report.number);
  if (before?.cursor !== report.cursor || before.rowsCopied !== BigInt(report.rowsCopied))
    unit.interruptions = 0;
  applyShardReports(draft, table, [report]);
}

function endShard(draft: JobDraft, unit: WorkUnit, reports: ShardReport[]): void {
  const table = tableOf(draft, unit);
  // An archive restored from a backup may not have the shard any more.
  const gone = reports.length === 0 ? shardOf(draft, table, unit.shardNumber) : undefined;
  draft.shards.remove((shard) => shard === gone);
  applyShardReports(draft, table, reports);
}

/** Takes a worker's word, unless the unit has been taken from it since. */
export async function applyReport(draft: JobDraft, report: Report, tuning: Tuning): Promise<void> {
  const unit = draft.units.get(report.claim.unitId);
  if (unit?.fence !== BigInt(report.claim.fence)) return;
  switch (report.type) {
    case "began":
      return begin(draft, unit);
    case "phase":
      return draft.enterTablePhase(tableOf(draft, unit), report.phase);
    case "committed":
      return commit(draft, unit, report.shard);
    case "released":
      return release(unit);
    case "interrupted":
      return interrupt(draft, unit, report.problem, tuning);
    case "failed":
      if (isActive(draft.job.state)) failJob(draft, report.problem);
      break;
    case "planned":
      await applyPlan(draft, report.tables);
      break;
    case "advanced":
      applyTableReport(draft, tableOf(draft, unit), report.table);
      break;
    case "copied":
      endShard(draft, unit, report.shards);
      break;
  }
  draft.units.remove((other) => other === unit);
}
