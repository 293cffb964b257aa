import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ServerProblem } from "../problem.ts";
import type { Transaction } from "./sql.ts";

/** The source, the bundle and an installed package each lie at another depth below it. */
function findMigrations(from = dirname(fileURLToPath(import.meta.url))): string {
  const candidate = join(from, "prisma", "migrations");
  if (existsSync(candidate)) return candidate;
  if (dirname(from) === from) throw new Error("prisma/migrations is missing from this installation");
  return findMigrations(dirname(from));
}

/** Applies the committed migrations that the state lacks. The caller holds the lock. */
export async function migrate(transaction: Transaction): Promise<void> {
  const root = findMigrations();
  const known = readdirSync(root).filter((name) => existsSync(join(root, name, "migration.sql")));

  await transaction.$executeRaw`CREATE SCHEMA IF NOT EXISTS firn`;
  await transaction.$executeRaw`CREATE TABLE IF NOT EXISTS firn._migrations (name text PRIMARY KEY)`;
  const rows = await transaction.$queryRaw<{ name: string }[]>`SELECT name FROM firn._migrations`;
  const applied = rows.map((row) => row.name);

  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    const message = `The job state was written by a newer Firn (it has the migration ${unknown}).`;
    throw new ServerProblem("STATE_TOO_NEW", message, "Upgrade Firn here too.");
  }
  for (const name of known.filter((name) => !applied.includes(name)).sort()) {
    const script = readFileSync(join(root, name, "migration.sql"), "utf8");
    // Prisma sends one statement at a time; a DO block makes one of many.
    await transaction.$executeRawUnsafe(`DO $run$ BEGIN EXECUTE $script$${script}$script$; END $run$`);
    await transaction.$executeRaw`INSERT INTO firn._migrations VALUES (${name})`;
  }
}
