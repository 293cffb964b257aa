import { Prisma } from "./models.ts";

export type Transaction = Prisma.TransactionClient;

/** The state database's clock, by which every lease and delay is measured. */
export const NOW = Prisma.sql`(clock_timestamp() AT TIME ZONE 'UTC')`;
export const NOW_MS = Prisma.sql`floor(extract(epoch FROM clock_timestamp()) * 1000)::float8`;

export async function nowIn(db: Transaction): Promise<Date> {
  const [{ ms }] = await db.$queryRaw<[{ ms: number }]>`SELECT ${NOW_MS} AS ms`;
  return new Date(ms);
}

/** Excludes all processes until the transaction ends. */
export async function lock(transaction: Transaction, name: string): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('firn'), hashtext(${name}))`;
}

const ROWS_AT_ONCE = 50_000;

/** In statements that each stay within their time limit. */
export async function deleteInBatches(db: Transaction, model: Prisma.ModelName, where: Prisma.Sql) {
  const table = Prisma.raw(`firn."${model}"`);
  const some = Prisma.sql`SELECT ctid FROM ${table} WHERE ${where} LIMIT ${ROWS_AT_ONCE}`;
  while ((await db.$executeRaw`DELETE FROM ${table} WHERE ctid = ANY(ARRAY(${some}))`) === ROWS_AT_ONCE);
}

function storable(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  // Text from an instance may hold what PostgreSQL refuses.
  return typeof value === "string" ? value.replace(/[\0\p{Surrogate}]/gu, "\uFFFD") : value;
}

/** Writes whole rows in one statement, however many. Rows that have their key replace those with the same. */
export async function writeRows(
  transaction: Transaction,
  model: Prisma.ModelName,
  rows: readonly object[],
  key = ["id"],
) {
  const [first] = rows;
  if (!first) return;
  const columns = Object.keys(first).map((name) => `"${name}"`);
  const replace = `ON CONFLICT (${key.map((name) => `"${name}"`)}) DO UPDATE SET ${columns.map((name) => `${name} = excluded.${name}`)}`;
  await transaction.$executeRawUnsafe(
    `INSERT INTO firn."${model}" (${columns})
     SELECT ${columns} FROM jsonb_populate_recordset(NULL::firn."${model}", $1::text::jsonb)
     ${key.every((name) => name in first) ? replace : ""}`,
    JSON.stringify(rows, storable),
  );
}

/** Writes the columns that `row` has, and leaves the others alone. */
export async function updateRow(transaction: Transaction, model: Prisma.ModelName, row: { id: string }) {
  const columns = Object.keys(row).map((name) => `"${name}"`);
  await transaction.$executeRawUnsafe(
    `UPDATE firn."${model}"
     SET (${columns}) = (SELECT ${columns} FROM jsonb_populate_record(NULL::firn."${model}", $1::text::jsonb))
     WHERE id = $2`,
    JSON.stringify(row, storable),
    row.id,
  );
}
