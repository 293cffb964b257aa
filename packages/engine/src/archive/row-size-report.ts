import type { Limits } from "@firn/dialects";
import { COLUMN_KINDS } from "../codec/value-types.ts";
import type { Family } from "./family.ts";
import { MAIN_PART } from "./names.ts";
import { columnNeeds } from "./packing.ts";
import { RowWidth } from "./row-width.ts";

const REPORTED_FROM_COLUMNS = 50;
const WIDEST_COLUMNS_NAMED = 5;

/** How a storage's fullest row would stand against the engine's limits in one table, and how it is laid out. */
export function rowSizeReport(family: Family, storage: string, limits: Limits): string | null {
  const needs = [...columnNeeds(family, storage).values()];
  const isFlatFamily = family.hierarchy.get(storage).strategy === "TPH";
  // The key is a column too.
  const columnCount = needs.length + 1;
  if (!isFlatFamily && columnCount < REPORTED_FROM_COLUMNS) return null;

  const width = new RowWidth(limits, MAIN_PART);
  const columns = needs.map(({ field, classes }) => ({
    name: field.name,
    kind: COLUMN_KINDS[field.valueType],
    classes,
  }));
  for (const { kind, classes } of columns) width.add(kind, classes);
  const uses = width.fullestRow.map(
    ({ budget, used }) => `${Math.ceil(used)} of ${budget.max} ${budget.unit}`,
  );

  const cost = (kind: keyof Limits["rowBudgets"][number]["cost"]) =>
    limits.rowBudgets.reduce((sum, budget) => sum + budget.cost[kind].filled / budget.max, 0);
  const widest = columns.toSorted((a, b) => cost(b.kind) - cost(a.kind)).slice(0, WIDEST_COLUMNS_NAMED);
  const offPage = columns.filter(({ kind }) => kind === "text" || kind === "key").length + 1;
  const companions = family.parts(storage).length - 1;
  return [
    `Row size of ${storage}: ${columnCount} columns, ${offPage} of text that can leave the page`,
    `and ${columnCount - offPage} of fixed length. In one table, the fullest row takes ${uses.join(", ")}.`,
    `Widest: ${widest.map((column) => column.name).join(", ")}.`,
    companions === 0 ? "It fits." : `It is spread over a main table and ${companions} more.`,
  ].join(" ");
}
