import type { Limits } from "@firn/dialects";
import { COLUMN_KINDS } from "../codec/value-types.ts";
import { type Family, type StoredColumn, type StoredField, versionKey } from "./family.ts";
import { claimName, MAIN_PART, systemColumns } from "./names.ts";
import { RowWidth } from "./row-width.ts";

/** A column that a storage needs, with the classes whose rows fill it. */
export interface ColumnNeed {
  field: StoredField;
  classes: string[];
}

export function storagesOf(family: Family): string[] {
  return [...new Set(family.mirroredTables.map((table) => table.storage))];
}

/** Ancestors' fields come first. */
export function columnNeeds(family: Family, storage: string): Map<string, ColumnNeed> {
  const needs = new Map<string, ColumnNeed>();
  for (const table of family.hierarchy.withSubclasses(family.root)) {
    if (!table.isMirrored || table.storage !== storage) continue;
    for (const field of family.fieldsOf(table.name)) {
      if (family.isKey(table.name, field)) continue;
      const need = needs.get(versionKey(field)) ?? { field, classes: [] };
      need.classes.push(table.name);
      needs.set(versionKey(field), need);
    }
  }
  return needs;
}

/** Gives each field that lacks a column one, in a part that has room for the fullest row of every class. */
export function withColumns(family: Family, limits: Limits): Family {
  const added = storagesOf(family).flatMap((storage) => packStorage(family, storage, limits));
  return family.with({ columns: [...family.content.columns, ...added] });
}

function packStorage(family: Family, storage: string, limits: Limits): StoredColumn[] {
  const needs = columnNeeds(family, storage);
  const widths = family.parts(storage).map((part) => new RowWidth(limits, part));
  const names = new Set([
    ...limits.reservedColumnNames,
    ...systemColumns(MAIN_PART).map((column) => column.name),
  ]);
  for (const { field: name, valueType, part, ...column } of family.content.columns) {
    if (column.storage !== storage) continue;
    widths[part - 1]?.add(COLUMN_KINDS[valueType], needs.get(versionKey({ name, valueType }))?.classes ?? []);
    names.add(column.name.toLowerCase());
  }

  const partWithRoom = (group: readonly ColumnNeed[]): number | undefined => {
    const kinds = group.map(({ field }) => COLUMN_KINDS[field.valueType]);
    const classes = [...new Set(group.flatMap((need) => need.classes))];
    const candidates = [...widths, new RowWidth(limits, widths.length + 1)];
    const index = candidates.findIndex((width) => width.hasRoom(kinds, classes));
    return index === -1 ? undefined : index + 1;
  };

  const unplaced = [...needs.values()].filter(({ field }) => !family.column(storage, field));
  const owners = new Set(unplaced.map(({ field }) => field.tableName));
  return [...owners].flatMap((owner) => {
    // A class's own columns stay together if they can, so that its rows are spread over few tables.
    const group = unplaced.filter(({ field }) => field.tableName === owner);
    const partForAll = partWithRoom(group);
    return group.map((need) => {
      const { name, valueType } = need.field;
      const part = partForAll ?? partWithRoom([need]) ?? widths.length + 1;
      const width = widths[part - 1] ?? new RowWidth(limits, part);
      widths[part - 1] = width;
      width.add(COLUMN_KINDS[valueType], need.classes);
      return { storage, field: name, valueType, part, name: claimName(name, names, limits), movedAtMs: null };
    });
  });
}

/** Below this, width is not what is wrong with a row. */
const MIN_COLUMNS_TO_SPLIT = 8;

/** Moves every other column of a part that the engine found too wide to a new part. Null if it is narrow already. */
export function withPartSplit(family: Family, storage: string, part: number, nowMs: number): Family | null {
  const crowded = family.content.columns.filter(
    (column) => column.storage === storage && column.part === part,
  );
  if (crowded.length < MIN_COLUMNS_TO_SPLIT) return null;
  // Neighbours by name tend to be of one class, so this halves the row of each.
  const moving = new Set(crowded.filter((_, index) => index % 2 === 1));
  const moved = { part: family.parts(storage).length + 1, movedAtMs: nowMs };
  return family.with({
    columns: family.content.columns.map((it) => (moving.has(it) ? { ...it, ...moved } : it)),
  });
}
