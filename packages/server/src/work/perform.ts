import { advanceTable, copyShard, planMirror, type RetryRequest, type WorkContext } from "@firn/engine";
import type { ConnectedJob } from "../connections/open-archives.ts";
import type { Outcome, Progress } from "../jobs/reports.ts";
import type { JobTable, WorkUnit } from "../state/models.ts";

export type LoadedUnit = WorkUnit & { job: ConnectedJob; table: JobTable | null };

/** Hands a work unit to the engine. */
export async function perform(
  { job, table, shardNumber }: LoadedUnit,
  context: WorkContext,
  onProgress: (progress: Progress) => void,
): Promise<Outcome> {
  if (!table) return { type: "planned", tables: await planMirror(context, job.selectedTables) };

  const pass = { id: table.passId, table: table.name };
  if (shardNumber !== null) {
    const shards = await copyShard(context, pass, shardNumber, (shard) =>
      onProgress({ type: "committed", shard }),
    );
    return { type: "copied", shards };
  }
  const report = await advanceTable(context, pass, {
    retry: (table.retry as RetryRequest | null) ?? undefined,
    onPhase: (phase) => onProgress({ type: "phase", phase }),
  });
  return { type: "advanced", table: report };
}
