import { type IdRange, isPlausiblePage, rangeConditions } from "./id-range.ts";
import { MAX_EMPTY_WINDOWS, type Page, type Position, RangeNotHeeded } from "./page.ts";
import { type Condition, isLiteral } from "./query.ts";
import type { WindowReader } from "./window-reader.ts";

export interface KeysetScope {
  conditions: readonly Condition[];
  range: IdRange;
  from: Position;
  /** About how many rows follow `from`. It saves counts; only a fresh one ends a range of several pages. */
  expectedRows: number | null;
}

/** Pages through a range in the instance's own order of ids, stepping over stretches that ACLs hide. */
export async function* keysetPages(windows: WindowReader, scope: KeysetScope): AsyncGenerator<Page> {
  let { cursor, offset } = scope.from;
  let rowsLeft = scope.expectedRows;
  /** The cursor after which `rowsLeft` was counted, rather than estimated. */
  let countedAfter: string | null | undefined;
  let emptyWindows = 0;
  let followsShortWindow = false;
  const remainder = () => [...scope.conditions, ...rangeConditions(scope.range, cursor)];

  for (;;) {
    const isFirst = cursor === null && offset === 0;
    const window = await windows.read({ conditions: remainder(), orderBy: ["sys_id"], offset });
    const lastId = window.ids.at(-1);
    if (!isPlausiblePage(window.ids, scope.range, cursor) || (lastId !== undefined && !isLiteral(lastId))) {
      throw new RangeNotHeeded();
    }

    const isShort = window.filled < window.limit;
    const isWholeRange = isFirst && isShort && window.filled === rowsLeft;
    if (lastId === undefined) {
      offset += window.limit;
      emptyWindows++;
    } else {
      [cursor, offset, emptyWindows] = [lastId, 0, 0];
      if (rowsLeft !== null) rowsLeft -= window.filled;
    }

    const mayBeLast = lastId === undefined || (isShort && (rowsLeft ?? 0) < window.limit);
    if (mayBeLast && countedAfter !== cursor) {
      rowsLeft = isWholeRange ? 0 : await windows.reader.count(remainder());
      countedAfter = cursor;
    }

    let end: Page["end"];
    if (mayBeLast && rowsLeft !== null && rowsLeft <= offset) end = "counted";
    else if (rowsLeft === null && emptyWindows >= MAX_EMPTY_WINDOWS) end = "unverified";
    const withheld = lastId === undefined ? (rowsLeft ?? 0) > 0 : followsShortWindow;
    followsShortWindow = isShort;
    yield { ...window, next: { cursor, offset }, withheld, end };
    if (end) return;
  }
}
