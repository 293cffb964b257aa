import { hash } from "../random.ts";
import { type Field, type FieldDefinitions, labelFor, type Values } from "./field.ts";
import type { GeneratedRun } from "./generated-run.ts";
import { keyOf, positionOf } from "./run.ts";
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
}

export interface RowLocation {
  run: StoredRun | GeneratedRun;
  position: number;
}

export class Table {
  readonly name: string;
  readonly label: string;
  readonly extensionModel: ExtensionModel | undefined;
  readonly rotated: boolean;
  readonly sparse: boolean;
  wsAccess: boolean;
  /** From the root of the family down to this table. */
  readonly lineage: readonly Table[];
  readonly children: Table[] = [];
  readonly ownFields = new Map<string, Field>();
  readonly ownRuns: (StoredRun | GeneratedRun)[] = [];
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

  runs(): (StoredRun | GeneratedRun)[] {
    return this.withSubclasses().flatMap((table) => table.ownRuns);
  }

  locate(id: string): RowLocation | undefined {
    const key = keyOf(id);
    for (const run of this.runs()) {
      const position = positionOf(run, key);
      if (position !== undefined) return { run, position };
    }
    return undefined;
  }

  store(id: string, values: Values): void {
    const className = values.sys_class_name === undefined ? this.name : (values.sys_class_name ?? "");
    let run = this.ownRuns.find(
      (own): own is StoredRun => own instanceof StoredRun && own.className === className,
    );
    if (!run) {
      run = new StoredRun(className);
      this.ownRuns.push(run);
    }
    // Without a prototype, so that a field may be called `constructor`.
    run.add(keyOf(id), { table: this, values: Object.assign(Object.create(null), values) });
  }

  remove(id: string): void {
    const found = this.locate(id);
    found?.run.removeAt(found.position);
  }
}
