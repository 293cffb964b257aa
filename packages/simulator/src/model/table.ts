import { hash } from "../random.ts";
import { type Field, type FieldDefinitions, labelFor, type Values } from "./field.ts";
import { Memo } from "./memo.ts";
import { keyOf, type OwnRun, type Row, type Run } from "./run.ts";
import { StoredRun } from "./stored-run.ts";

export type ExtensionModel = "class" | "hierarchy" | "partition";

export interface TableDefinition {
  name: string;
  label?: string;
  parent?: string;
  /** Set on the root of a family. With `partition`, subclasses repeat inherited fields in the dictionary. */
  extensionModel?: ExtensionModel;
  fields?: FieldDefinitions;
  rows?: Values[];
  /** When false, a root table has only the fields given: no `sys_id` or audit fields are added. */
  systemFields?: boolean;
  /** When false, the table is closed to web services. */
  wsAccess?: boolean;
  /** Lists the table in `sys_table_rotation`. */
  rotated?: boolean;
  /** Rows are served with exactly the keys that they were given, as in a recording. */
  sparse?: boolean;
  /** Updates leave rows in `sys_audit`. Subclasses inherit it. */
  audited?: boolean;
  /** Whether deletes are logged in `sys_audit_delete`; by default they are, but for most system tables. */
  auditDeletes?: boolean;
}

export class Table {
  readonly name: string;
  readonly label: string;
  readonly extensionModel: ExtensionModel | undefined;
  readonly rotated: boolean;
  readonly sparse: boolean;
  readonly audited: boolean;
  readonly auditDeletes: boolean | undefined;
  wsAccess: boolean;
  /** From the root of the family down to this table. */
  readonly lineage: readonly Table[];
  readonly children: Table[] = [];
  readonly ownFields = new Map<string, Field>();
  /** Results that hold until a row of this table or a subclass changes. */
  readonly memo = new Memo();
  #ownRuns: readonly OwnRun[] = [];
  #familyRuns: OwnRun[] | undefined;
  #fields: Map<string, Field> | undefined;

  constructor(
    definition: TableDefinition,
    readonly parent?: Table,
  ) {
    this.name = definition.name;
    this.label = definition.label ?? labelFor(definition.name);
    this.extensionModel = definition.extensionModel;
    this.rotated = definition.rotated ?? false;
    this.sparse = definition.sparse ?? false;
    this.audited = definition.audited ?? parent?.audited ?? false;
    this.auditDeletes = definition.auditDeletes ?? parent?.auditDeletes;
    this.wsAccess = definition.wsAccess ?? true;
    this.lineage = [...(parent?.lineage ?? []), this];
    parent?.children.push(this);
  }

  get root(): Table {
    return this.lineage[0] ?? this;
  }

  /** Active fields, inherited ones too, in the arbitrary order in which an instance sends keys. */
  get fields(): ReadonlyMap<string, Field> {
    this.#fields ??= new Map(
      this.declaredFields()
        .filter((field) => field.active !== false)
        .sort((a, b) => hash(a.name) - hash(b.name))
        .map((field) => [field.name, field]),
    );
    return this.#fields;
  }

  /** The field marked by the nearest table of the lineage that marks one. */
  get displayField(): Field | undefined {
    return this.lineage
      .flatMap(({ ownFields }) => [...ownFields.values()])
      .findLast(({ display }) => display);
  }

  declaredFields(): Field[] {
    return [...new Map(this.lineage.flatMap((table) => [...table.ownFields])).values()];
  }

  setField(name: string, field: Field | undefined): void {
    if (field) this.ownFields.set(name, field);
    else this.ownFields.delete(name);
    for (const table of this.withSubclasses()) table.#fields = undefined;
  }

  withSubclasses(): Table[] {
    return [this, ...this.children.flatMap((child) => child.withSubclasses())];
  }

  get ownRuns(): readonly OwnRun[] {
    return this.#ownRuns;
  }

  setRuns(runs: readonly OwnRun[]): void {
    this.#ownRuns = runs;
    for (const table of this.lineage) table.#familyRuns = undefined;
    this.#forgetResults();
  }

  /** The runs of this table and its subclasses. */
  familyRuns(): readonly OwnRun[] {
    this.#familyRuns ??= this.withSubclasses().flatMap((table) => table.ownRuns);
    return this.#familyRuns;
  }

  runs(): Run[] {
    return this.familyRuns().map((run) => run.rows());
  }

  find(id: string): Row | undefined {
    const key = keyOf(id);
    for (const run of this.familyRuns()) {
      const row = run.find(key);
      if (row) return row;
    }
    return undefined;
  }

  /** The later of `layers` win. */
  store(id: string, ...layers: Values[]): Row {
    // Without a prototype, so that a field may be called `constructor`.
    const values: Values = Object.assign(Object.create(null), ...layers);
    const className = values.sys_class_name === undefined ? this.name : (values.sys_class_name ?? "");
    let run = this.ownRuns.find(
      (own): own is StoredRun => own instanceof StoredRun && own.className === className,
    );
    if (!run) {
      run = new StoredRun(className);
      this.setRuns([...this.ownRuns, run]);
    }
    const row = { table: this, id, values };
    run.add(keyOf(id), row);
    this.#forgetResults();
    return row;
  }

  remove(id: string): void {
    for (const run of this.ownRuns) run.remove(keyOf(id));
    this.#forgetResults();
  }

  #forgetResults(): void {
    for (const table of this.lineage) table.memo.clear();
  }
}
