import { type IdRange, isPlausiblePage, rangeConditions } from "./id-range.ts";
import { MAX_EMPTY_WINDOWS, type Page, type Position, RangeNotHeeded } from "./page.ts";
import { type Condition, isLiteral } from "./query.ts";
import type { WindowReader } from "./window-reader.ts";

export interface KeysetScope {
  conditions: readonly Condition[];
  range: IdRange;
  from: Position;
  /** About how many rows follow `from`. It only says when to count: a range ends on a fresh count alone. */
  expectedRows: number | null;
}

/**
 * Pages through a range in the instance's own order of ids, stepping over stretches that ACLs hide.
 * Withheld rows are counted window by window, so that rows which come and go elsewhere cannot mask them.
 */
export async function* keysetPages(windows: WindowReader, scope: KeysetScope): AsyncGenerator<Page> {
  const { reader } = windows;
  let position = scope.from;
  let rowsLeft = scope.expectedRows;
  let emptyWindows = 0;
  const after = (cursor: string | null) => [...scope.conditions, ...rangeConditions(scope.range, cursor)];

  for (;;) {
    const { cursor, offset } = position;
    // Near the end a count is cheap, and one that comes with its page is of the same instant.
    const withCount = rowsLeft !== null && rowsLeft - offset <= windows.limit;
    const window = await windows.read({ conditions: after(cursor), orderBy: ["sys_id"], offset, withCount });
    const lastId = window.ids.at(-1);
    if (!isPlausiblePage(window.ids, scope.range, cursor) || (lastId !== undefined && !isLiteral(lastId))) {
      throw new RangeNotHeeded();
    }
    position =
      lastId === undefined ? { cursor, offset: offset + window.limit } : { cursor: lastId, offset: 0 };
    emptyWindows = lastId === undefined ? emptyWindows + 1 : 0;

    // Rows that a page lacks may still follow its last id, so only an empty page can leave some behind.
    const placesUsed = lastId === undefined ? offset + window.limit : window.filled;
    if (window.counted !== null && window.filled <= window.counted && window.counted <= placesUsed) {
      yield { ...window, next: position, withheldRows: window.counted - window.filled, end: "counted" };
      return;
    }

    const isShort = window.filled < window.limit;
    let withheldRows = 0;
    if (lastId !== undefined && (isShort || offset > 0)) {
      const passed = await reader.count([
        ...after(cursor),
        { field: "sys_id", operator: "<=", value: lastId },
      ]);
      withheldRows = Math.max(0, (passed ?? 0) - window.filled);
    }
    rowsLeft = window.counted ?? rowsLeft;
    if (rowsLeft !== null) rowsLeft -= window.filled + withheldRows;

    let end: Page["end"];
    const mayBeLast = isShort && (rowsLeft === null ? emptyWindows <= 1 : rowsLeft <= position.offset);
    if (mayBeLast || (emptyWindows === 1 && window.counted === null)) {
      rowsLeft = await reader.count(after(position.cursor));
      if (rowsLeft !== null && rowsLeft <= position.offset)
        [end, withheldRows] = ["counted", withheldRows + rowsLeft];
    }
    if (rowsLeft === null && emptyWindows >= MAX_EMPTY_WINDOWS) end = "unverified";
    yield { ...window, next: position, withheldRows, end };
    if (end) return;
  }
}
