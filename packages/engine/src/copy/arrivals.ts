import { type Condition, dateTimeLiteral } from "../servicenow/query.ts";
import type { TableReader } from "../servicenow/table-reader.ts";

/** Counts that later ones are compared with, to tell how many rows have arrived since. */
export interface Baseline {
  rows: number | null;
  recentSince: string;
  /** Deletions hide arrivals from the total, but seldom from the rows that were created of late. */
  recentRows: number | null;
}

/** Covers transactions that were stamped before the baseline, and commit after it. */
const RECENT_MS = 60_000;

function countRecent(reader: TableReader, conditions: readonly Condition[], since: string) {
  return reader.count([...conditions, { field: "sys_created_on", operator: ">=", value: since }]);
}

export async function takeBaseline(reader: TableReader, conditions: readonly Condition[]): Promise<Baseline> {
  const recentSince = dateTimeLiteral(reader.client.instanceNowMs() - RECENT_MS);
  const rows = await reader.count(conditions);
  return {
    rows,
    recentSince,
    recentRows: rows === null ? null : await countRecent(reader, conditions, recentSince),
  };
}

/** Whether any row may have been written in the last `spanMs`. */
export async function mayHaveChanged(reader: TableReader, spanMs: number): Promise<boolean> {
  const value = dateTimeLiteral(reader.client.instanceNowMs() - spanMs - RECENT_MS);
  return (await reader.count([{ field: "sys_updated_on", operator: ">=", value }])) !== 0;
}

/** What is left of a gap in `rowsNow` rows, once those that have arrived since the baseline are allowed for. */
export async function lastingGap(
  reader: TableReader,
  conditions: readonly Condition[],
  baseline: Baseline,
  rowsNow: number,
  gap: number,
): Promise<number> {
  const growth = Math.max(0, rowsNow - (baseline.rows ?? rowsNow));
  if (gap <= growth) return 0;
  if (baseline.recentRows === null) return gap - growth;
  const created = ((await countRecent(reader, conditions, baseline.recentSince)) ?? 0) - baseline.recentRows;
  return Math.max(0, gap - Math.max(growth, created));
}
