import { auditOfNewRow, type Field, type Values } from "./field.ts";
import { fullRowJson } from "./row-values.ts";
import { bisect, type Row, type Run } from "./run.ts";
import type { Table } from "./table.ts";

const DEFAULT_AUDIT = auditOfNewRow("2025-01-01 00:00:00");

export interface RowSource {
  count: number;
  idAt(index: number): string;
  valuesAt(index: number): Values;
}

class GeneratedRow implements Row {
  #values: Values | undefined;

  constructor(
    readonly table: Table,
    private readonly run: GeneratedRun,
    private readonly index: number,
  ) {}

  get values(): Values {
    this.#values ??= this.run.valuesOf(this.index);
    return this.#values;
  }

  cachedJson(): Buffer | undefined {
    return this.run.jsonOf(this.index);
  }
}

/** Rows computed from their index on demand. Changing one moves it to a stored run. */
export class GeneratedRun implements Run {
  readonly className: string;
  readonly #removedIndexes: number[] = [];
  #cache: { fields: ReadonlyMap<string, Field>; rows: Buffer[] } | undefined;

  constructor(
    private readonly table: Table,
    private readonly source: RowSource,
  ) {
    this.className = table.name;
  }

  get length(): number {
    return this.source.count - this.#removedIndexes.length;
  }

  keyAt(position: number): string {
    return this.source.idAt(this.#indexAt(position));
  }

  rowAt(position: number): Row {
    return new GeneratedRow(this.table, this, this.#indexAt(position));
  }

  removeAt(position: number): void {
    const index = this.#indexAt(position);
    this.#removedIndexes.splice(index - position, 0, index);
  }

  valuesOf(index: number): Values {
    const identity = { sys_id: this.source.idAt(index), sys_class_name: this.className };
    // Several times faster than spreading, on rows this wide.
    return Object.assign(Object.create(null), DEFAULT_AUDIT, this.source.valuesAt(index), identity);
  }

  cacheJson(): void {
    const { table } = this;
    const rows = Array.from({ length: this.source.count }, (_, index) =>
      Buffer.from(fullRowJson({ table, values: this.valuesOf(index) })),
    );
    this.#cache = { fields: table.fields, rows };
  }

  /** A change of schema makes the cache stale, and rows are then rendered afresh. */
  jsonOf(index: number): Buffer | undefined {
    return this.#cache?.fields === this.table.fields ? this.#cache.rows[index] : undefined;
  }

  #indexAt(position: number): number {
    const removed = this.#removedIndexes;
    return position + bisect(removed.length, (at) => (removed[at] as number) - at <= position);
  }
}
