import { UNFINISHED_STATES } from "../jobs/job-state.ts";
import { ServerProblem } from "../problem.ts";
import type { Prisma } from "../state/models.ts";

/** Matches the connections that have not been removed. */
export const SAVED = { sealed: { not: null } };

/** Wipes a connection's secrets and frees its name. */
export function removal({ name }: { name: string }) {
  return { sealed: null, name: `${name} (removed ${new Date().toISOString()})` };
}

/** `name`, or `name 2`, `name 3` and so on where it is taken. */
export function freeName(name: string, taken: { name: string }[]): string {
  const names = new Set(taken.map((row) => row.name));
  let free = name;
  for (let number = 2; names.has(free); number++) free = `${name} ${number}`;
  return free;
}

export async function refuseWhileInUse(
  db: Prisma.TransactionClient,
  connection: { instanceId: string } | { archiveId: string },
  refused: string,
): Promise<void> {
  const job = await db.job.findFirst({ where: { ...connection, state: { in: UNFINISHED_STATES } } });
  if (!job) return;
  const message = `${refused} while the unfinished job ${job.id} uses it.`;
  throw new ServerProblem("IN_USE", message, "Let that job finish, or cancel it.");
}
