export interface Extending {
  name: string;
  parent: string | null;
}

/** Tables by name, with who extends whom. A parent that is not among them counts as none. */
export class Hierarchy<Table extends Extending> {
  private readonly byName: Map<string, Table>;
  private readonly children = new Map<string | null, Table[]>();

  constructor(tables: readonly Table[]) {
    this.byName = new Map(tables.map((table) => [table.name, table]));
    for (const table of this.byName.values()) {
      const siblings = this.children.get(table.parent);
      if (siblings) siblings.push(table);
      else this.children.set(table.parent, [table]);
    }
  }

  get all(): Table[] {
    return [...this.byName.values()];
  }

  find(name: string | null): Table | undefined {
    return name === null ? undefined : this.byName.get(name);
  }

  get(name: string): Table {
    const table = this.find(name);
    if (!table) throw new Error(`${name} is not in the hierarchy`);
    return table;
  }

  root(name: string): Table {
    return this.lineage(name)[0] ?? this.get(name);
  }

  /** From the root down to the table itself. */
  lineage(name: string): Table[] {
    const upwards = new Set<Table>();
    for (let table = this.find(name); table && !upwards.has(table); table = this.find(table.parent)) {
      upwards.add(table);
    }
    return [...upwards].reverse();
  }

  /** The table and all that extend it, parents before their children. */
  withSubclasses(name: string): Table[] {
    const found = new Set([this.get(name)]);
    for (const table of found) for (const child of this.children.get(table.name) ?? []) found.add(child);
    return [...found];
  }

  hasSubclasses(name: string): boolean {
    return this.children.has(name);
  }
}
