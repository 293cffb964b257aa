import { WITH_CONNECTIONS } from "../connections/open-archives.ts";
import type { JobTable } from "../state/models.ts";
import { lock } from "../state/sql.ts";
import type { JobDraft } from "./draft.ts";
import { sameDestination } from "./identity.ts";
import { settingsOf } from "./settings.ts";

type Lineage = Pick<JobTable, "name" | "lineage">;

function shareRows(a: Lineage, b: Lineage): boolean {
  return a.lineage.includes(b.name) || b.lineage.includes(a.name);
}

/** The tables that other jobs are writing to this job's archive. The answer holds until the commit. */
async function tablesOfRivals({ transaction, job }: JobDraft): Promise<JobTable[]> {
  await lock(transaction, "admission");
  const ofOthers = { jobId: { not: job.id } };
  if (!(await transaction.workUnit.findFirst({ where: ofOthers }))) return [];
  const destination = await transaction.job.findUniqueOrThrow({
    where: { id: job.id },
    include: WITH_CONNECTIONS,
  });
  return transaction.jobTable.findMany({
    where: { ...ofOthers, units: { some: {} }, job: sameDestination(destination) },
  });
}

/** Starts waiting tables, as far as there is room and no other job is copying the same rows. */
export async function admitTables(draft: JobDraft): Promise<void> {
  const { job } = draft;
  const room =
    settingsOf(job).MaxConcurrentMirrorTables - new Set(draft.units.all.map((unit) => unit.tableId)).size;
  if (room <= 0) return;
  await draft.loadTables({ isWaiting: true }, room);
  if (!draft.tables.all.some((table) => table.isWaiting)) return;

  const rivals = await tablesOfRivals(draft);
  const isFree = (table: JobTable) => !rivals.some((rival) => shareRows(table, rival));
  if (rivals.length > 0) {
    const below = { lineage: { hasSome: rivals.map((rival) => rival.name) } };
    const above = { name: { in: rivals.flatMap((rival) => rival.lineage) } };
    await draft.loadTables({ isWaiting: true, NOT: [below, above] }, room);
  }

  const waiting = draft.tables.all.filter((table) => table.isWaiting).sort((a, b) => a.position - b.position);
  const admitted = waiting.filter(isFree).slice(0, room);
  for (const table of admitted) {
    table.isWaiting = false;
    table.startedAt ??= draft.now;
    draft.addUnit("TABLE", table);
  }
  if (admitted.length > 0) await draft.loadShards({ tableId: { in: admitted.map((table) => table.id) } });

  const [blocked] = waiting;
  const hasJustRunDry = draft.units.asLoaded.length > 0 || draft.isReactivated;
  if (blocked && draft.units.all.length === 0 && hasJustRunDry) {
    const rival = rivals.find((table) => shareRows(table, blocked));
    const message = `Waiting for job ${rival?.jobId}, which is copying ${rival?.name} into the same archive.`;
    draft.log({ level: "info", phase: "job", table: blocked.name, message });
  }
}
