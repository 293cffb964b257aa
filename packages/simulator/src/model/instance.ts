import { hash, Random } from "../random.ts";
import { formatDateTime } from "../time.ts";
import {
  auditOfNewRow,
  defineField,
  type Field,
  type FieldDefinition,
  type FieldDefinitions,
  labelFor,
  SYSTEM_FIELDS,
  type Values,
} from "./field.ts";
import { generatedIds, type IdCluster } from "./generated-ids.ts";
import { GeneratedRun } from "./generated-run.ts";
import { mergeRuns } from "./merge.ts";
import { describeTable, describeType, type MetadataRow, stableId } from "./metadata.ts";
import { PLATFORM_TABLES } from "./platform-tables.ts";
import { fullValues } from "./row-values.ts";
import { type Row, totalLength } from "./run.ts";
import { Table, type TableDefinition } from "./table.ts";
import { joinView, type ViewDefinition } from "./view.ts";

export interface GenerateOptions {
  count: number;
  /** Must depend on its arguments alone: it runs again each time that the row is read. */
  row(index: number, random: Random): Values;
  seed?: number;
  cluster?: IdCluster;
  /** Renders all rows at once and keeps the bytes, which trades memory for nearly free pages. */
  cacheJson?: boolean;
}

export interface GeneratedRows {
  count: number;
  /** Ids ascend with the index. */
  idAt(index: number): string;
}

const MAX_MEMOS = 64;

/** Tables and their rows. Everything can be changed while a simulator serves it. */
export class Instance {
  /** How far the instance's clock is ahead of this machine's. */
  clockOffsetMs = 0;
  readonly #tables = new Map<string, Table>();
  readonly #views = new Map<string, ViewDefinition>();
  readonly #descriptions = new Map<Table, MetadataRow[]>();
  readonly #memos = new Map<string, unknown>();
  #insertCount = 0;

  constructor(tables: TableDefinition[] = []) {
    for (const table of PLATFORM_TABLES.map((definition) => this.#define(definition))) this.#publish(table);
    for (const table of tables) this.addTable(table);
  }

  nowMs(): number {
    return Date.now() + this.clockOffsetMs;
  }

  tableNames(): string[] {
    return [...this.#tables.keys()];
  }

  findTable(name: string): Table | undefined {
    const view = this.#views.get(name);
    return view ? this.memoize(`view ${name}`, () => joinView(this, view)) : this.#tables.get(name);
  }

  table(name: string): Table {
    const table = this.findTable(name);
    if (!table) throw new Error(`The instance has no table "${name}". Add it before using it.`);
    return table;
  }

  /** Naming a platform table, such as `sys_metadata`, adds the fields and rows that it lacks. */
  addTable(definition: TableDefinition): this {
    const isPlatform = PLATFORM_TABLES.some(({ name }) => name === definition.name);
    const table = isPlatform ? this.table(definition.name) : this.#define(definition);
    if (isPlatform) this.#addMissingFields(table, definition.fields ?? {});
    if (table.parent) {
      this.#addMissingFields(table.root, { sys_class_name: { type: "sys_class_name", label: "Class" } });
      for (const ancestor of table.parent.lineage) this.#publish(ancestor);
    }
    this.#publish(table);
    for (const row of definition.rows ?? []) this.insert(table.name, row);
    return this;
  }

  addView(view: ViewDefinition): this {
    this.#checkNameIsFree(view.name);
    joinView(this, view);
    this.#views.set(view.name, view);
    const viewId = this.insert("sys_db_view", { name: view.name, label: view.label ?? labelFor(view.name) });
    for (const [index, { table, prefix, where = "" }] of view.tables.entries()) {
      const order = String(100 * (index + 1));
      this.insert("sys_db_view_table", {
        view: viewId,
        table,
        variable_prefix: prefix,
        where_clause: where,
        order,
      });
    }
    return this;
  }

  addField(table: string, name: string, definition: FieldDefinition): this {
    const owner = this.table(table);
    if (owner.ownFields.has(name)) throw new Error(`${table} already has a field "${name}".`);
    return this.#setField(owner, name, defineField(name, definition));
  }

  /** Stored values stay as they are, whether or not they suit the new type. */
  retypeField(table: string, name: string, definition: FieldDefinition): this {
    return this.#setField(this.#declaringTable(table, name), name, defineField(name, definition));
  }

  removeField(table: string, name: string): this {
    return this.#setField(this.#declaringTable(table, name), name, undefined);
  }

  setWsAccess(table: string, allowed: boolean): this {
    this.table(table).wsAccess = allowed;
    this.#publish(this.table(table));
    return this;
  }

  /** Fills in the id, class and audit fields that are not given, and returns the id. */
  insert(tableName: string, values: Values = {}): string {
    const table = this.table(tableName);
    this.#checkValues(table, values);
    const id = values.sys_id ?? stableId(tableName, String(this.#insertCount++));
    if (table.root.locate(id)) throw new Error(`${table.root.name} already has a row with the id "${id}".`);
    const audit = table.sparse ? {} : auditOfNewRow(formatDateTime(this.nowMs()));
    table.store(id, { ...audit, sys_class_name: tableName, ...values, sys_id: id });
    this.#memos.clear();
    return id;
  }

  /** With `touch: false`, `sys_updated_on` and `sys_mod_count` stay, as when a script writes. */
  update(table: string, id: string, changes: Values, { touch = true } = {}): void {
    const row = this.#requireRow(table, id);
    this.#replace(row, row.table, changes, touch);
  }

  /** Moves a row within its family. Fields that the new class lacks are lost. */
  changeClass(table: string, id: string, className: string, changes: Values = {}): void {
    const row = this.#requireRow(table, id);
    const target = this.table(className);
    if (target.root !== row.table.root) throw new Error(`${className} is not in the family of ${table}.`);
    this.#replace(row, target, { ...changes, sys_class_name: className }, true);
  }

  delete(table: string, id: string): void {
    this.#requireRow(table, id).table.remove(id);
    this.#memos.clear();
  }

  /** Adds rows that are computed when read, and so take no memory. */
  generate(tableName: string, options: GenerateOptions): GeneratedRows {
    const { count, seed = 1 } = options;
    if (!Number.isSafeInteger(count) || count < 0) {
      throw new Error(`The number of rows for ${tableName} must be a whole number from 0 up, not ${count}.`);
    }
    const table = this.table(tableName);
    const runSeed = `${seed} ${tableName} ${table.ownRuns.length}`;
    const idAt = generatedIds(runSeed, count, options.cluster);
    const salt = hash(runSeed, "values");
    const valuesAt = (index: number) => options.row(index, new Random(salt, index));
    const run = new GeneratedRun(table, { count, idAt, valuesAt });
    if (options.cacheJson) run.cacheJson();
    table.ownRuns.push(run);
    this.#memos.clear();
    return { count, idAt };
  }

  /** The truth, past all access rules: rows of a table and its subclasses by id, each with all its fields. */
  *rows(table: string): Generator<Values> {
    for (const row of mergeRuns(this.table(table).runs())) yield fullValues(row);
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
    const found = this.findTable(table)?.locate(id);
    return found?.run.rowAt(found.position);
  }

  /** Keeps a recent result until the next change to the instance. */
  memoize<T>(key: string, compute: () => T): T {
    const value = this.#memos.has(key) ? (this.#memos.get(key) as T) : compute();
    this.#memos.delete(key);
    this.#memos.set(key, value);
    if (this.#memos.size > MAX_MEMOS) this.#memos.delete(this.#memos.keys().next().value as string);
    return value;
  }

  #define(definition: TableDefinition): Table {
    this.#checkNameIsFree(definition.name);
    const table = new Table(definition, definition.parent ? this.table(definition.parent) : undefined);
    this.#tables.set(table.name, table);
    this.#addMissingFields(table, definition.fields ?? {});
    if (!table.parent && definition.systemFields !== false) this.#addMissingFields(table, SYSTEM_FIELDS);
    return table;
  }

  #addMissingFields(table: Table, definitions: FieldDefinitions): void {
    for (const [name, definition] of Object.entries(definitions)) {
      if (!table.ownFields.has(name)) table.setField(name, defineField(name, definition));
    }
  }

  #setField(owner: Table, name: string, field: Field | undefined): this {
    owner.setField(name, field);
    for (const table of owner.withSubclasses()) this.#publish(table);
    return this;
  }

  /** Brings the platform tables in line with a table's definition. */
  #publish(table: Table): void {
    const described = describeTable(table);
    const before = new Map(this.#descriptions.get(table)?.map((row) => [row.id, row]));
    for (const { table: name, id, values } of described) {
      if (JSON.stringify(before.get(id)?.values) !== JSON.stringify(values)) {
        if (this.findRow(name, id)) this.update(name, id, values);
        else this.insert(name, { ...values, sys_id: id });
      }
      before.delete(id);
    }
    for (const { table: name, id } of before.values()) this.table(name).remove(id);
    for (const { table: name, id, values } of [...table.ownFields.values()].map(describeType)) {
      if (!this.findRow(name, id)) this.insert(name, { ...values, sys_id: id });
    }
    this.#descriptions.set(table, described);
    this.#memos.clear();
  }

  #replace(row: Row, target: Table, changes: Values, touch: boolean): void {
    this.#checkValues(target, changes);
    const id = row.values.sys_id as string;
    const kept = Object.entries(row.values).filter(
      ([name]) => target === row.table || target.fields.has(name),
    );
    const audit = {
      sys_updated_on: formatDateTime(this.nowMs()),
      sys_mod_count: String(Number(row.values.sys_mod_count ?? 0) + 1),
    };
    row.table.remove(id);
    target.store(id, { ...Object.fromEntries(kept), ...(touch ? audit : {}), ...changes, sys_id: id });
    this.#memos.clear();
  }

  #requireRow(table: string, id: string): Row {
    const row = this.findRow(this.table(table).name, id);
    if (!row) throw new Error(`${table} has no row with the id "${id}".`);
    return row;
  }

  #declaringTable(tableName: string, field: string): Table {
    const owner = this.table(tableName).lineage.findLast((table) => table.ownFields.has(field));
    if (!owner) throw new Error(`${tableName} has no field "${field}".`);
    return owner;
  }

  #checkNameIsFree(name: string): void {
    if (this.#tables.has(name) || this.#views.has(name)) {
      throw new Error(`The instance already has a table "${name}".`);
    }
  }

  #checkValues(table: Table, values: Values): void {
    for (const [name, value] of Object.entries(values)) {
      if (!table.lineage.some((owner) => owner.ownFields.has(name))) {
        throw new Error(`${table.name} has no field "${name}". Add the field first.`);
      }
      if (typeof value !== "string" && value !== null) {
        throw new Error(`${table.name}.${name} must be given as a string or null, not ${typeof value}.`);
      }
    }
  }
}
