import { type Condition, dateTimeLiteral } from "../servicenow/query.ts";
import type { TableReader } from "../servicenow/table-reader.ts";

/** A count of the same rows, and when it was taken by the instance's clock. */
export interface EarlierCount {
  rows: number | null;
  instanceMs: number;
}

/** How many of the `rowsNow` rows that match can have arrived since an earlier count, at most `gap`. */
export async function countArrivals(
  reader: TableReader,
  conditions: readonly Condition[],
  earlier: EarlierCount,
  rowsNow: number,
  gap: number,
): Promise<number> {
  const growth = Math.max(0, rowsNow - (earlier.rows ?? rowsNow));
  if (gap <= growth) return Math.max(0, gap);
  // Deletions hide arrivals from the growth. Both sides are counted, since an instance that ignores the
  // condition, or matches nothing to it, then yields 0.
  const created = (operator: ">" | "<", epochMs: number) =>
    reader.count([...conditions, { field: "sys_created_on", operator, value: dateTimeLiteral(epochMs) }]);
  const since = (await created(">", earlier.instanceMs - 1000)) ?? 0;
  if (since <= growth) return growth;
  const older = (await created("<", earlier.instanceMs)) ?? rowsNow;
  // Rows that are dated in the future have not just arrived.
  const postdated = (await created(">", reader.client.instanceNowMs() + 2000)) ?? since;
  return Math.min(gap, Math.max(growth, Math.min(since - postdated, rowsNow - older)));
}
