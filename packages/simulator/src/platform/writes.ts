import type { Instance } from "../instance.ts";
import { kindOf, type Values } from "../model/field.ts";
import { rawValue } from "../model/row-values.ts";
import type { Row } from "../model/run.ts";
import type { Table } from "../model/table.ts";
import { formatDateTime } from "../time.ts";
import { enteredAmounts, inDollars, keepAmount } from "./amounts.ts";
import { tableNameOf } from "./behavior.ts";

/** The creation fields of the rows that a write leaves in other tables. */
type Stamp = { sys_created_on: string; sys_created_by: string };

function stampOf(instance: Instance, time?: string | null, user?: string | null): Stamp {
  return { sys_created_on: time || formatDateTime(instance.nowMs()), sys_created_by: user || "admin" };
}

function write(
  instance: Instance,
  table: Table,
  values: Values,
  stamp: Stamp,
  store: (values: Values) => Row,
): Row {
  const amounts = enteredAmounts(instance, table, values);
  const converted = amounts.map(({ field, amount, currency }) => [field.name, inDollars(amount, currency)]);
  const row = store(converted.length > 0 ? { ...values, ...Object.fromEntries(converted) } : values);
  for (const amount of amounts) keepAmount(instance, row, amount);
  for (const [element, value] of Object.entries(values)) {
    const field = table.fields.get(element);
    if (!value || !field || kindOf(field) !== "journal") continue;
    const name = tableNameOf(row, instance.behavior.journalTable);
    instance.record("sys_journal_field", { name, element, element_id: row.id, value, ...stamp });
  }
  return row;
}

export function auditField(instance: Instance, row: Row, change: Values, stamp = stampOf(instance)): void {
  if (!row.table.audited) return;
  instance.record("sys_audit", {
    tablename: row.table.name,
    documentkey: row.id,
    record_checkpoint: row.values.sys_mod_count ?? "",
    user: stamp.sys_created_by,
    ...change,
    ...stamp,
  });
}

function auditUpdate(instance: Instance, before: Row, after: Row, changes: Values, stamp: Stamp): void {
  for (const [fieldname, written] of Object.entries(changes)) {
    const field = after.table.fields.get(fieldname);
    if (!field || (fieldname.startsWith("sys_") && fieldname !== "sys_class_name")) continue;
    const isJournal = kindOf(field) === "journal";
    const oldvalue = isJournal ? "JOURNAL FIELD ADDITION" : (rawValue(before, field) ?? "");
    const newvalue = (isJournal ? written : rawValue(after, field)) ?? "";
    if (isJournal ? newvalue : newvalue !== oldvalue) {
      auditField(instance, after, { fieldname, oldvalue, newvalue }, stamp);
    }
  }
}

/** As on a stock instance, an insert leaves nothing in `sys_audit`. */
export function insertRecord(instance: Instance, table: Table, values: Values): Row {
  const stamp = stampOf(instance, values.sys_created_on, values.sys_created_by);
  return write(instance, table, values, stamp, (stored) => instance.addRow(table, stored));
}

export function updateRecord(
  instance: Instance,
  before: Row,
  changes: Values,
  { target = before.table, touch = true } = {},
): Row {
  const stamp = stampOf(instance, changes.sys_updated_on, changes.sys_updated_by);
  const after = write(instance, target, changes, stamp, (stored) =>
    instance.replaceRow(before, stored, { target, touch }),
  );
  if (touch) auditUpdate(instance, before, after, changes, stamp);
  return after;
}
