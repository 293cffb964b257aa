import { bisect, type Row, type Run } from "./run.ts";

/** Rows that were given or changed one by one, held as objects. */
export class StoredRun implements Run {
  readonly #keys: string[] = [];
  readonly #rows: Row[] = [];

  constructor(readonly className: string) {}

  get length(): number {
    return this.#keys.length;
  }

  keyAt(position: number): string {
    return this.#keys[position] as string;
  }

  rowAt(position: number): Row {
    return this.#rows[position] as Row;
  }

  add(key: string, row: Row): void {
    const position = bisect(this.length, (at) => this.keyAt(at) < key);
    this.#keys.splice(position, 0, key);
    this.#rows.splice(position, 0, row);
  }

  removeAt(position: number): void {
    this.#keys.splice(position, 1);
    this.#rows.splice(position, 1);
  }
}
