import { type Sql, type Statements, sql } from "@firn/dialects";
import type { Archive } from "./archive.ts";
import type { Family } from "./family.ts";
import { ledger } from "./ledger.ts";
import { KEY_COLUMN, MAIN_PART, partTableName, READ_AT_COLUMN, STAMP_COLUMN } from "./names.ts";
import { storagesOf } from "./packing.ts";

const KEY = sql.id(KEY_COLUMN.name);
const READ_AT = sql.id(READ_AT_COLUMN.name);
const STAMP = sql.id(STAMP_COLUMN.name);
const MOVED_ROWS_AT_ONCE = 1000;

/** A record that changed class in a table-per-class family has a row in two storages. The older one goes. */
export async function dropRowsOfFormerClasses(archive: Archive, family: Family): Promise<void> {
  const { database } = archive;
  const storages = storagesOf(family);
  if (storages.length < 2) return;
  const main = (storage: string) => sql.relation(partTableName(storage, MAIN_PART, database.limits));
  const allRows = sql.join(
    storages.map((storage) => sql`SELECT ${KEY}, ${READ_AT} FROM ${main(storage)}`),
    sql` UNION ALL `,
  );

  for (;;) {
    const moved = await database.query<{ sys_id: string; latest: string }>(sql`
      SELECT ${KEY}, MAX(${READ_AT}) AS latest FROM (${allRows}) all_rows
      GROUP BY ${KEY} HAVING COUNT(*) > 1 ORDER BY ${KEY} ${sql.limit(MOVED_ROWS_AT_ONCE)}`);
    const latestMs = new Map(moved.map((row) => [row.sys_id, Number(row.latest)]));
    // Of two reads in the same millisecond, either may stay.
    const kept = new Set<string>();
    for (const storage of moved.length > 0 ? storages : []) {
      const keptHere = await database.transaction(async (transaction) => {
        const rows = await transaction.query<{ sys_id: string; read_at: string }>(
          sql`SELECT ${KEY}, ${READ_AT} AS read_at FROM ${main(storage)} WHERE ${sql.oneOf(KEY, [...latestMs.keys()])}`,
        );
        const outdated = rows.filter(
          (row) => kept.has(row.sys_id) || Number(row.read_at) < (latestMs.get(row.sys_id) ?? 0),
        );
        await deleteRows(
          transaction,
          archive,
          family,
          storage,
          sql.oneOf(
            KEY,
            outdated.map((row) => row.sys_id),
          ),
        );
        return rows.filter((row) => !outdated.includes(row));
      });
      for (const row of keptHere) kept.add(row.sys_id);
    }
    if (moved.length < MOVED_ROWS_AT_ONCE) return;
  }
}

/** Replaces a keyless table's rows with the staged ones in one step, provided that all of those are there. */
export function publishStagedRows(
  archive: Archive,
  family: Family,
  tableName: string,
  stamp: string,
  rows: number,
) {
  const { database } = archive;
  const { storage } = family.hierarchy.get(tableName);
  const main = sql.relation(partTableName(storage, MAIN_PART, database.limits));
  return database.transaction(async (transaction) => {
    const [staged] = await transaction.query(
      sql`SELECT COUNT(*) AS total FROM ${main} WHERE ${STAMP} = ${stamp}`,
    );
    if (Number(staged?.total) < rows) return false;
    await ledger.published.upsert(transaction, [{ tableName, stamp }]);
    const ofOldRows = sql`${KEY} IN (SELECT ${KEY} FROM ${main} WHERE ${STAMP} <> ${stamp})`;
    await ledger.verbatim.delete(
      transaction,
      sql`${ledger.verbatim.where({ family: family.root })} AND ${ofOldRows}`,
    );
    await deleteRows(transaction, archive, family, storage, sql`${STAMP} <> ${stamp}`);
    return true;
  });
}

/** `where` picks rows of the main part. */
async function deleteRows(
  statements: Statements,
  { database }: Archive,
  family: Family,
  storage: string,
  where: Sql,
) {
  const table = (part: number) => sql.relation(partTableName(storage, part, database.limits));
  for (const part of family.parts(storage).slice(1)) {
    await statements.execute(
      sql`DELETE FROM ${table(part)} WHERE ${KEY} IN (SELECT ${KEY} FROM ${table(MAIN_PART)} WHERE ${where})`,
    );
  }
  await statements.execute(sql`DELETE FROM ${table(MAIN_PART)} WHERE ${where}`);
}
