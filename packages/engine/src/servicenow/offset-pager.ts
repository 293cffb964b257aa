import { hasCode } from "../problem.ts";
import { MAX_EMPTY_WINDOWS, type Page, type Position } from "./page.ts";
import type { Condition } from "./query.ts";
import type { Window, WindowReader } from "./window-reader.ts";

export interface OffsetScope {
  conditions: readonly Condition[];
  /** Left out if the instance forbids sorting. */
  orderBy: readonly string[];
  from: Position;
  /** The count of all rows, if one is at hand. */
  expectedRows: number | null;
}

/**
 * Pages by position, for where ranges of ids cannot be used. A deletion shifts later rows out of sight,
 * so this alone proves nothing: the caller lists the ids again.
 */
export async function* offsetPages(windows: WindowReader, scope: OffsetScope): AsyncGenerator<Page> {
  const { conditions } = scope;
  let { orderBy, expectedRows: rowCount } = scope;
  let { offset } = scope.from;
  let emptyWindows = 0;

  for (;;) {
    let window: Window;
    try {
      window = await windows.read({ conditions, orderBy, offset, withCount: rowCount !== null });
    } catch (error) {
      if (!hasCode(error, "ACCESS_DENIED") || orderBy.length === 0) throw error;
      orderBy = [];
      continue;
    }

    const start = offset;
    offset += window.limit;
    emptyWindows = window.filled === 0 ? emptyWindows + 1 : 0;
    const mayBeLast = rowCount === null ? emptyWindows === 1 : offset >= rowCount;
    rowCount = window.counted ?? (mayBeLast ? await windows.reader.count(conditions) : null) ?? rowCount;

    let end: Page["end"];
    if (rowCount !== null && offset >= rowCount) end = "counted";
    else if (rowCount === null && emptyWindows >= MAX_EMPTY_WINDOWS) end = "unverified";
    const withheldRows = Math.max(0, Math.min(window.limit, (rowCount ?? 0) - start) - window.filled);
    yield { ...window, next: { cursor: null, offset }, withheldRows, end };
    if (end) return;
  }
}
