import { type Comparable, comparable } from "../query/compare.ts";
import type { Field } from "./field.ts";
import { Memo } from "./memo.ts";
import { rawValue } from "./row-values.ts";
import { bisect, type Indexes, type OwnRun, pickFromRun, positionsOf, type Row, type Run } from "./run.ts";

/** Up to this many new keys are put in place one by one; more are cheaper to sort. */
const FEW_KEYS = 1000;

/** Rows that were given or changed one by one, held as objects. */
export class StoredRun implements OwnRun {
  readonly scans = new Memo();
  #keys: string[] = [];
  #rows: Row[] = [];
  /** Keys that are not yet among the sorted ones. */
  readonly #newKeys: Set<string>;
  /** By field and then by value, for the fields that have been asked about. */
  readonly #keysByValue = new Map<Field, Map<Comparable, Set<string>>>();

  constructor(
    readonly className: string,
    private readonly rowsByKey = new Map<string, Row>(),
  ) {
    this.#newKeys = new Set(rowsByKey.keys());
  }

  get source(): Run {
    this.#placeNewKeys();
    const [keys, rows] = [this.#keys, this.#rows];
    return {
      className: this.className,
      length: keys.length,
      keyAt: (position) => keys[position] as string,
      rowAt: (position) => rows[position] as Row,
      indexAt: (position) => position,
    };
  }

  rows(indexes?: Indexes): Run {
    return indexes ? pickFromRun(this.source, indexes) : this.source;
  }

  find(key: string): Row | undefined {
    return this.rowsByKey.get(key);
  }

  /** The rows whose field equals one of these values, in the order of their keys. */
  rowsWith(field: Field, values: readonly Comparable[]): Run {
    if (!this.#keysByValue.has(field)) {
      this.#keysByValue.set(field, new Map());
      for (const [key, row] of this.rowsByKey) this.#keysLike(row, field).add(key);
    }
    const keys = values.flatMap((value) => [...(this.#keysByValue.get(field)?.get(value) ?? [])]);
    return this.rows(positionsOf(this.source, keys));
  }

  add(key: string, row: Row): void {
    for (const field of this.#keysByValue.keys()) this.#keysLike(row, field).add(key);
    this.rowsByKey.set(key, row);
    this.#newKeys.add(key);
    this.scans.clear();
  }

  remove(key: string): void {
    const row = this.find(key);
    for (const field of row ? this.#keysByValue.keys() : []) this.#keysLike(row as Row, field).delete(key);
    if (!this.rowsByKey.delete(key) || this.#newKeys.delete(key)) return;
    const position = this.#positionFor(key);
    this.#keys.splice(position, 1);
    this.#rows.splice(position, 1);
    this.scans.clear();
  }

  copy(): StoredRun {
    return new StoredRun(this.className, new Map(this.rowsByKey));
  }

  #keysLike(row: Row, field: Field): Set<string> {
    const value = comparable(field, rawValue(row, field));
    const byValue = this.#keysByValue.get(field);
    const keys = byValue?.get(value) ?? new Set();
    byValue?.set(value, keys);
    return keys;
  }

  #placeNewKeys(): void {
    if (this.#newKeys.size > FEW_KEYS) {
      this.#keys = [...this.#keys, ...this.#newKeys].sort();
      this.#rows = this.#keys.map((key) => this.find(key) as Row);
    } else {
      for (const key of this.#newKeys) {
        const position = this.#positionFor(key);
        this.#keys.splice(position, 0, key);
        this.#rows.splice(position, 0, this.find(key) as Row);
      }
    }
    this.#newKeys.clear();
  }

  #positionFor(key: string): number {
    return bisect(this.#keys.length, (at) => (this.#keys[at] as string) < key);
  }
}
