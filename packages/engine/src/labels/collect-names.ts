import { type Sql, sql } from "@firn/dialects";
import type { Archive } from "../archive/archive.ts";
import type { Family, StoredField, StoredTable } from "../archive/family.ts";
import { CLASS_COLUMN, KEY, UNKNOWN_CLASS } from "../archive/names.ts";
import { type RowSource, rowSources, storedPages, storedValues, unindexed } from "../archive/row-sources.ts";
import { labelLedger } from "./ledger.ts";
import type { NameKeeper } from "./name-keeper.ts";
import { pointerKind, targetOf } from "./pointers.ts";

/** Each page takes a scan of the table, so pages are large. The first is a sample, which shows if more are of use. */
const SAMPLE_KEYS = 1000;
const KEYS_PER_PAGE = 10_000;

/** Keeps the names of all records that the archived rows of a table refer to. */
export async function collectNames(keeper: NameKeeper, family: Family, table: string): Promise<void> {
  const { archive, signal } = keeper.context;
  const pointsAnywhere = ({ name }: StoredTable) => family.fieldsOf(name).some(pointerKind);
  if (!family.hierarchy.withSubclasses(table).some(pointsAnywhere)) return;
  const classesByField = new Map<StoredField, StoredTable[]>();
  for (const filled of await classesWithRows(archive, family, table)) {
    for (const field of family.fieldsOf(filled.name).filter(pointerKind))
      classesByField.set(field, [...(classesByField.get(field) ?? []), filled]);
  }

  for (const [field, classes] of classesByField) {
    const isInherited = family.hierarchy.isKindOf(table, field.tableName);
    const via = isInherited ? table : field.tableName;
    for (const source of rowSources(family.hierarchy, classes, archive.database.limits)) {
      signal.throwIfAborted();
      if (pointerKind(field) === "reference") {
        await collectReferences(keeper, family, source, via, field);
        continue;
      }
      const tableField = family.fieldsOf(via).filter(({ name }) => name === field.dependentField);
      for await (const rows of storedPages(archive, family, source, [field, ...tableField])) {
        signal.throwIfAborted();
        await keeper.addFrom(via, field, rows);
      }
    }
  }
}

async function classesWithRows({ database }: Archive, family: Family, table: string): Promise<StoredTable[]> {
  const { hierarchy } = family;
  const filled = new Set<StoredTable>();
  const classes = hierarchy.withSubclasses(table);
  for (const { storage, relation, condition } of rowSources(hierarchy, classes, database.limits)) {
    const names = sql`${sql.id(CLASS_COLUMN.name)} AS name FROM ${relation} WHERE ${condition}`;
    // Where there is only one class, one row tells as much as a scan.
    const rows = await database.query<{ name: string }>(
      hierarchy.all.length === 1
        ? sql`SELECT ${names} ORDER BY ${KEY} ${sql.limit(1)}`
        : sql`SELECT DISTINCT ${names}`,
    );
    for (const { name } of rows) filled.add(hierarchy.get(name === UNKNOWN_CLASS ? storage : name));
  }
  return [...filled];
}

/** The database picks the keys that have no name yet, since most references are to a few records, or to mirrored ones. */
async function collectReferences(
  keeper: NameKeeper,
  family: Family,
  source: RowSource,
  table: string,
  field: StoredField,
) {
  const { archive, log, signal } = keeper.context;
  const { names: ledger } = labelLedger;
  const names = await keeper.of(targetOf(field));
  if (names.mirrored && !(await names.areToBeHad())) return;
  const { from, key, values } = storedValues(family, source, [field], archive.database.limits);
  const [column] = values as [Sql];
  const value = source.isShared ? unindexed(column) : column;
  const referred = sql`referring.key_value`;
  const isUnnamed = sql.join(
    [
      sql`NOT EXISTS (SELECT 1 FROM ${ledger.relation} WHERE ${ledger.where({ ...names.target })} AND ${ledger.column("keyValue")} = ${referred})`,
      ...(names.mirrored?.lacks(referred) ?? []),
    ],
    sql` AND `,
  );

  for (let lastKey = "", limit = SAMPLE_KEYS; ; limit = KEYS_PER_PAGE) {
    signal.throwIfAborted();
    const rows = await archive.database.query<{ key_value: string; row_id: string }>(sql`
      SELECT key_value, row_id FROM (
        SELECT ${value} AS key_value, MIN(${key}) AS row_id FROM ${from}
        WHERE ${value} > ${lastKey} AND ${source.condition} GROUP BY ${value}
      ) referring WHERE ${isUnnamed} ORDER BY key_value ${sql.limit(limit)}`);
    const before = { ...names.tally };
    await names.add({ table, field, idsByKey: new Map(rows.map((row) => [row.key_value, row.row_id])) });
    if (rows.length < limit) return;
    lastKey = rows.at(-1)?.key_value ?? "";

    const isMirrored = names.mirrored?.family.hierarchy.get(names.target.tableName).isMirrored;
    const isFutile = isMirrored || names.tally.withheld > before.withheld || !(await names.canBeAsked());
    if (isFutile && names.tally.fetched === before.fetched) {
      const message = `None of ${limit} records that ${table}.${field.name} refers to outside the archive could be named, so no more are asked for.`;
      return log({ level: "info", phase: "metadata", table, message });
    }
  }
}
