import { type Sql, type Statements, sql } from "@firn/dialects";
import type { Archive } from "./archive.ts";
import type { Family } from "./family.ts";

import {
  CLASS_COLUMN,
  KEY_COLUMN,
  MAIN_PART,
  partTableName,
  READ_AT_COLUMN,
  UNKNOWN_CLASS,
} from "./names.ts";
import { storagesOf } from "./packing.ts";

const KEY = sql.id(KEY_COLUMN.name);
/** A row whose class was told outranks any whose class was not. */
const READ_AT = sql`CASE WHEN ${sql.id(CLASS_COLUMN.name)} = ${UNKNOWN_CLASS} THEN 0 ELSE ${sql.id(READ_AT_COLUMN.name)} END`;

const MOVED_ROWS_AT_ONCE = 1000;

/** A record that changed class in a table-per-class family has a row in two storages. The older one goes. */
export async function dropRowsOfFormerClasses(archive: Archive, family: Family): Promise<void> {
  const { database } = archive;
  const storages = storagesOf(family);
  if (storages.length < 2) return;
  const main = (storage: string) => sql.relation(partTableName(storage, MAIN_PART, database.limits));
  const allRows = sql.join(
    storages.map((storage) => sql`SELECT ${KEY}, ${READ_AT} AS read_at FROM ${main(storage)}`),
    sql` UNION ALL `,
  );

  for (;;) {
    const moved = await database.query<{ sys_id: string; latest: string }>(sql`
      SELECT ${KEY}, MAX(read_at) AS latest FROM (${allRows}) all_rows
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

/** `where` picks rows of the main part. */
export async function deleteRows(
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
