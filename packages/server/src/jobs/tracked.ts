import { isDeepStrictEqual } from "node:util";

/** Rows that are changed in memory, and that remember how they were loaded. */
export class Tracked<Row extends { id: string }> {
  readonly #rows = new Map<string, Row>();
  readonly #loaded = new Map<string, Row>();

  /** A row that is already known keeps its changes. */
  load(rows: readonly Row[]): void {
    for (const row of rows) {
      if (this.#loaded.has(row.id)) continue;
      this.#loaded.set(row.id, row);
      this.#rows.set(row.id, { ...row });
    }
  }

  add(row: Row): Row {
    this.#rows.set(row.id, row);
    return row;
  }

  get(id: string | null): Row | undefined {
    return id === null ? undefined : this.#rows.get(id);
  }

  remove(matches: (row: Row) => boolean): void {
    for (const row of this.all.filter(matches)) this.#rows.delete(row.id);
  }

  get all(): Row[] {
    return [...this.#rows.values()];
  }

  get asLoaded(): Row[] {
    return [...this.#loaded.values()];
  }

  /** New rows too. */
  get changed(): Row[] {
    return this.all.filter((row) => !isDeepStrictEqual(row, this.#loaded.get(row.id)));
  }

  get removedIds(): string[] {
    return [...this.#loaded.keys()].filter((id) => !this.#rows.has(id));
  }
}
