import type { Job, JobTable, LogEntry, Shard, Subject } from "../state/models.ts";
import type { Transaction } from "../state/sql.ts";
import { fromSnapshot } from "./snapshot.ts";

const LOG_BATCH_LINES = 1000;

/** The revision that a subscriber has seen, or undefined before its first message. */
export type Seen = number | undefined;

/** Rows as they were in the phases that they have both entered and left since that revision. */
async function missed<Row extends { revision: number }>(
  db: Transaction,
  job: Job,
  subject: Subject,
  seen: Seen,
) {
  if (seen === undefined) return [];
  const transitions = await db.transition.findMany({
    where: { jobId: job.id, subject, revision: { gt: seen } },
    orderBy: [{ revision: "asc" }, { position: "asc" }],
  });
  return transitions.map(({ snapshot }) => fromSnapshot<Row>(snapshot)).filter((row) => row.revision > seen);
}

export async function jobChanges(db: Transaction, job: Job, seen: Seen): Promise<Job[]> {
  return job.revision === seen ? [] : [...(await missed<Job>(db, job, "JOB", seen)), job];
}

export async function tableChanges(db: Transaction, job: Job, seen: Seen): Promise<JobTable[]> {
  const where = { jobId: job.id, revision: { gt: seen } };
  const current = await db.jobTable.findMany({ where, orderBy: { name: "asc" } });
  return [...(await missed<JobTable>(db, job, "TABLE", seen)), ...current];
}

export async function shardChanges(
  db: Transaction,
  job: Job,
  seen: Seen,
  tableName?: string,
): Promise<Shard[]> {
  const where = { jobId: job.id, tableName, revision: { gt: seen } };
  const current = await db.shard.findMany({ where, orderBy: [{ tableName: "asc" }, { number: "asc" }] });
  const earlier = await missed<Shard>(db, job, "SHARD", seen);
  return [...earlier.filter((shard) => (tableName ?? shard.tableName) === shard.tableName), ...current];
}

export async function logAfter(db: Transaction, job: Job, number: number): Promise<LogEntry[]> {
  if (number >= job.logLength) return [];
  const where = { jobId: job.id, number: { gt: number } };
  return db.logEntry.findMany({ where, orderBy: { number: "asc" }, take: LOG_BATCH_LINES });
}
