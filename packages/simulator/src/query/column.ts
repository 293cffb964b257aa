import type { Field, Value } from "../model/field.ts";
import type { Instance } from "../model/instance.ts";
import { rawValue } from "../model/row-values.ts";
import { keyOf, type Row, rowsOfRuns } from "../model/run.ts";
import type { Table } from "../model/table.ts";

/** A field of a table, or one reached from it by a dot-walk. */
export interface Column {
  path: string;
  /** The field of the table itself at which the path starts. */
  firstField: string;
  field: Field;
  read(row: Row): Value | undefined;
}

export function followReference(instance: Instance, field: Field, value: Value | undefined): Row | undefined {
  const target = instance.findTable(field.reference ?? "");
  const { referenceKey } = field;
  if (!value || !target) return undefined;
  if (!referenceKey) return instance.findRow(target.name, value);
  const rowsByKey = instance.memoize(
    `key ${target.name} ${referenceKey}`,
    () =>
      new Map(Array.from(rowsOfRuns(target.runs()), (row) => [keyOf(row.values[referenceKey] ?? ""), row])),
  );
  return rowsByKey.get(keyOf(value));
}

export function findColumn(instance: Instance, table: Table, path: string): Column | undefined {
  const [firstField = "", ...rest] = path.split(".");
  const field = table.fields.get(firstField);
  if (!field) return undefined;
  if (rest.length === 0) return { path, firstField, field, read: (row) => rawValue(row, field) };

  const target = instance.findTable(field.reference ?? "");
  const far = target && findColumn(instance, target, rest.join("."));
  if (!far) return undefined;
  const read = (row: Row) => {
    const referenced = followReference(instance, field, rawValue(row, field));
    return referenced ? far.read(referenced) : "";
  };
  return { path, firstField, field: far.field, read };
}
