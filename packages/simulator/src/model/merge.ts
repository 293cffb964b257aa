import { type Row, type Run, reverseRun } from "./run.ts";

interface Cursor {
  run: Run;
  position: number;
  /** The key that this cursor competes with. */
  key: string;
}

/** The rows of all runs in key order, starting at `offset`. */
export function* mergeRuns(runs: readonly Run[], offset = 0, descending = false): Generator<Row> {
  const cursors = runs
    .filter((run) => run.length > 0)
    .map((run) => ({ run: descending ? reverseRun(run) : run, position: 0, key: "" }));
  const first = () => cursors.reduce((best, next) => (next.key < best.key !== descending ? next : best));
  const advance = (cursor: Cursor, rows: number) => {
    cursor.position += rows;
    if (cursor.position === cursor.run.length) cursors.splice(cursors.indexOf(cursor), 1);
  };

  // Skips in strides: the run whose stride ends first lies wholly before the offset.
  for (let left = offset; left > 0 && cursors.length > 0; ) {
    const stride = Math.max(1, Math.floor(left / cursors.length));
    const strideOf = (cursor: Cursor) => Math.min(stride, cursor.run.length - cursor.position);
    for (const cursor of cursors) cursor.key = cursor.run.keyAt(cursor.position + strideOf(cursor) - 1);
    const cursor = first();
    left -= strideOf(cursor);
    advance(cursor, strideOf(cursor));
  }

  for (const cursor of cursors) cursor.key = cursor.run.keyAt(cursor.position);
  while (cursors.length > 0) {
    const cursor = first();
    yield cursor.run.rowAt(cursor.position);
    advance(cursor, 1);
    if (cursors.length > 1 && cursor.position < cursor.run.length) {
      cursor.key = cursor.run.keyAt(cursor.position);
    }
  }
}
