import type { GeneratedSource } from "./generated-source.ts";
import { Memo } from "./memo.ts";
import {
  bisect,
  type Indexes,
  type OwnRun,
  omitFromRun,
  pickFromRun,
  positionOf,
  type Row,
  type Run,
} from "./run.ts";

const MAX_REMEMBERED_SCANS = 32;

/** Generated rows, less those that were removed. Changing one moves it to a stored run. */
export class GeneratedRun implements OwnRun {
  constructor(
    readonly source: GeneratedSource,
    private readonly removedIndexes: number[] = [],
    readonly scans = new Memo(MAX_REMEMBERED_SCANS),
  ) {}

  get className(): string {
    return this.source.className;
  }

  rows(indexes?: Indexes): Run {
    if (!indexes) return omitFromRun(this.source, this.removedIndexes);
    const removedPositions = (indexes.length > 0 ? this.removedIndexes : []).flatMap((removed) => {
      const position = bisect(indexes.length, (at) => (indexes[at] as number) < removed);
      return indexes[position] === removed ? position : [];
    });
    return omitFromRun(pickFromRun(this.source, indexes), removedPositions);
  }

  find(key: string): Row | undefined {
    const index = this.#indexOf(key);
    return index === undefined ? undefined : this.source.rowAt(index);
  }

  remove(key: string): void {
    const index = this.#indexOf(key);
    if (index !== undefined) this.removedIndexes.splice(this.#removedBefore(index), 0, index);
  }

  copy(): GeneratedRun {
    return new GeneratedRun(this.source, [...this.removedIndexes], this.scans);
  }

  #indexOf(key: string): number | undefined {
    const index = positionOf(this.source, key);
    return index === undefined || this.removedIndexes[this.#removedBefore(index)] === index
      ? undefined
      : index;
  }

  #removedBefore(index: number): number {
    return bisect(this.removedIndexes.length, (at) => (this.removedIndexes[at] as number) < index);
  }
}
