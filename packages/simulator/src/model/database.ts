import { formatDateTime } from "../time.ts";
import { Clock } from "./clock.ts";
import { auditOfNewRow, type Field, type Values } from "./field.ts";
import { Memo } from "./memo.ts";
import { mergeRuns } from "./merge.ts";
import { stableId } from "./metadata.ts";
import { fullValues } from "./row-values.ts";
import { type Row, totalLength } from "./run.ts";
import type { Table } from "./table.ts";
import { joinView, type ViewDefinition } from "./view.ts";

/** Tables and rows, with none of the platform's side effects. */
export class Database {
  readonly clock = new Clock();
  readonly tables = new Map<string, Table>();
  readonly views = new Map<string, ViewDefinition>();
  /** Results that hold until the next change to any table. */
  readonly memo = new Memo();
  #insertCount = 0;

  nowMs(): number {
    return this.clock.nowMs();
  }

  tableNames(): string[] {
    return [...this.tables.keys()];
  }

  findTable(name: string): Table | undefined {
    const view = this.views.get(name);
    return view ? this.memo.get(`view ${name}`, () => joinView(this, view)) : this.tables.get(name);
  }

  table(name: string): Table {
    const table = this.findTable(name);
    if (!table) throw new Error(`The instance has no table "${name}". Add it before using it.`);
    return table;
  }

  /** The truth, past all access rules: rows of a table and its subclasses by id, each with all its fields. */
  *rows(table: string): Generator<Values> {
    for (const row of mergeRuns(this.table(table).runs())) yield fullValues(row);
  }

  *ids(table: string): Generator<string> {
    for (const row of mergeRuns(this.table(table).runs())) yield row.id;
  }

  row(table: string, id: string): Values | undefined {
    const row = this.findRow(table, id);
    return row && fullValues(row);
  }

  count(table: string): number {
    return totalLength(this.table(table).runs());
  }

  /** The fields that rows of the table carry, inherited ones too. */
  fields(table: string): Field[] {
    return [...this.table(table).fields.values()];
  }

  findRow(table: string, id: string): Row | undefined {
    return this.findTable(table)?.find(id);
  }

  requireRow(table: string, id: string): Row {
    const row = this.table(table).find(id);
    if (!row) throw new Error(`${table} has no row with the id "${id}".`);
    return row;
  }

  /** Fills in the id, class and audit fields that are not given. */
  addRow(table: Table, values: Values): Row {
    checkValues(table, values);
    const id = values.sys_id ?? stableId(table.name, String(this.#insertCount++));
    if (table.root.find(id)) throw new Error(`${table.root.name} already has a row with the id "${id}".`);
    const audit = table.sparse ? {} : auditOfNewRow(formatDateTime(this.nowMs()));
    this.memo.clear();
    return table.store(id, audit, { sys_class_name: table.name }, values, { sys_id: id });
  }

  /** Moving a row to another class loses the fields which that class lacks. */
  replaceRow(row: Row, changes: Values, { target = row.table, touch = true } = {}): Row {
    checkValues(target, changes);
    const kept =
      target === row.table
        ? row.values
        : Object.fromEntries(Object.entries(row.values).filter(([name]) => target.fields.has(name)));
    const audit = touch && {
      sys_updated_on: formatDateTime(this.nowMs()),
      ...(target.sparse ? {} : { sys_updated_by: "admin" }),
      sys_mod_count: String(Number(row.values.sys_mod_count ?? 0) + 1),
    };
    this.removeRow(row);
    return target.store(row.id, kept, audit || {}, changes, { sys_id: row.id });
  }

  removeRow(row: Row): void {
    row.table.remove(row.id);
    this.memo.clear();
  }

  /** Adds a row to one of the platform's tables, as far as this instance has the table and its fields. */
  record(tableName: string, values: Values): void {
    const table = this.findTable(tableName);
    if (!table) return;
    this.addRow(table, Object.fromEntries(Object.entries(values).filter(([name]) => table.fields.has(name))));
  }
}

function checkValues(table: Table, values: Values): void {
  for (const [name, value] of Object.entries(values)) {
    if (!table.lineage.some((owner) => owner.ownFields.has(name))) {
      throw new Error(`${table.name} has no field "${name}". Add the field first.`);
    }
    if (typeof value !== "string" && value !== null) {
      throw new Error(`${table.name}.${name} must be given as a string or null, not ${typeof value}.`);
    }
  }
}
