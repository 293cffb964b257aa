import { isTableFinished, type RetryRequest, TABLE_PHASES } from "@firn/engine";
import { WITH_CONNECTIONS } from "../connections/open-archives.ts";
import { ServerProblem } from "../problem.ts";
import type { JobTable, Prisma } from "../state/models.ts";
import type { JobDraft } from "./draft.ts";
import { beginNewPasses } from "./table-rows.ts";

const UNFINISHED_PHASES = TABLE_PHASES.filter((phase) => !isTableFinished(phase));

export const HAS_FAILED_ROWS = {
  OR: [{ insertFailures: { gt: 0 } }, { retrieveFailures: { gt: 0 } }],
} satisfies Prisma.JobTableWhereInput;

export const HAS_ANYTHING_FAILED = {
  OR: [
    { phase: "FAILED" },
    { outcome: "UNVERIFIED" },
    HAS_FAILED_ROWS,
    { rowsUnreadable: { gt: 0 } },
    { rowsUnexplained: { gt: 0 } },
  ],
} satisfies Prisma.JobTableWhereInput;

export async function refuseRemovedConnections({ transaction, job }: JobDraft): Promise<void> {
  const { instance, archive } = await transaction.job.findUniqueOrThrow({
    where: { id: job.id },
    include: WITH_CONNECTIONS,
  });
  const removed = [instance, archive].find((connection) => connection?.sealed === null);
  if (!removed) return;
  const message = `The job's connection is gone: ${removed.name}.`;
  throw new ServerProblem("NOT_FOUND", message, "Start a new job on a saved connection.");
}

/** Puts the job in line for workers, with no table waiting and with its interruptions forgiven. */
export async function activate(draft: JobDraft, message: string): Promise<void> {
  draft.enterState("PENDING");
  draft.setProblem(null);
  draft.units.remove(() => true);
  draft.isReactivated = true;
  draft.job.restingState = null;
  draft.job.queuedAt = draft.now;
  for (const table of await draft.loadTables({ isWaiting: true })) table.isWaiting = false;
  draft.log({ level: "info", phase: "job", message });
}

/** Failures are redone, and only then does a table lose its last error. */
async function redo(draft: JobDraft, table: JobTable, request: RetryRequest): Promise<void> {
  const startsOver = table.phase === "FAILED" && table.outcome === "STOPPED_GROWING" && !request.sysIds;
  if (startsOver) await beginNewPasses(draft, [table]);
  draft.enterTablePhase(table, "PENDING");
  table.retry = startsOver ? null : (request as Prisma.JsonObject);
  table.lastError = null;
  table.isWaiting = true;
}

export async function resume(draft: JobDraft): Promise<void> {
  await activate(draft, "Resumed.");
  for (const table of await draft.loadTables({ phase: { in: [...UNFINISHED_PHASES, "FAILED"] } })) {
    if (table.phase === "FAILED") await redo(draft, table, {});
    draft.enterTablePhase(table, "PENDING");
    table.isWaiting = true;
  }
}

export async function restart(draft: JobDraft): Promise<void> {
  await activate(draft, "Restarted from the beginning.");
  await beginNewPasses(draft, await draft.loadTables({}));
  draft.job.isPlanned = false;
  draft.job.restarts++;
  draft.job.startedAt = null;
}

/** Works on these tables alone. If others are unfinished, the job then stops again. */
export async function retry(draft: JobDraft, requests: Map<JobTable, RetryRequest>): Promise<void> {
  if (requests.size === 0) {
    const remedy = "Resume the job if it is unfinished, or restart it to read everything again.";
    throw new ServerProblem("NOTHING_TO_RETRY", "Nothing there has failed.", remedy);
  }
  const restingState = draft.job.state === "CANCELLED" ? "CANCELLED" : "PAUSED";
  await activate(
    draft,
    `Retrying what failed in ${[...requests.keys()].map((table) => table.name).join(", ")}.`,
  );
  draft.job.restingState = restingState;
  for (const [table, request] of requests) await redo(draft, table, request);
}
