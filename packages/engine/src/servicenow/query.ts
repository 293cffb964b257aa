import { Problem } from "../problem.ts";

/** One term of an encoded query. Terms are joined by AND. */
export type Condition =
  | { field: string; operator: "=" | ">" | ">=" | "<" | "<="; value: string }
  | { field: string; operator: "IN"; values: readonly string[] }
  | { field: string; operator: "ISEMPTY" };

/** What the query and the field list may each take of a URL, which ends at about 8,192 bytes. */
export const URL_LIST_MAX_BYTES = 3500;

/** Whether the instance takes this text for itself: it would run a script, and has no escape for that. */
export function isLiteral(value: string): boolean {
  return value !== "" && value.isWellFormed() && !/^\s*javascript:/i.test(value);
}

/** `IN` has no escape for a comma, and may trim its items. */
export function isListItem(value: string): boolean {
  return isLiteral(value) && !value.includes(",") && value === value.trim();
}

export function equals(field: string, value: string): Condition {
  return value === "" ? { field, operator: "ISEMPTY" } : { field, operator: "=", value };
}

export function encodeQuery(conditions: readonly Condition[], orderBy: readonly string[] = []): string {
  return [...conditions.map(encodeCondition), ...orderBy.map((field) => `ORDERBY${field}`)].join("^");
}

function encodeCondition(condition: Condition): string {
  const { field, operator } = condition;
  if (operator === "ISEMPTY") return `${field}ISEMPTY`;
  const values = operator === "IN" ? condition.values : [condition.value];
  if (!values.every(operator === "IN" ? isListItem : isLiteral)) {
    const message = `A value for ${field} cannot be written in a query without changing its meaning.`;
    throw new Problem("REQUEST_REJECTED", message, "Change that value on the instance.");
  }
  return `${field}${operator}${values.join(",").replaceAll("^", "^^")}`;
}

/** Splits items into comma-separated lists that each fit into a URL. */
export function splitForUrl(items: readonly string[]): string[][] {
  const lists: string[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const itemBytes = encodeURIComponent(`${item.replaceAll("^", "^^")},`).length;
    if (bytes + itemBytes > URL_LIST_MAX_BYTES) {
      lists.push([]);
      bytes = 0;
    }
    lists.at(-1)?.push(item);
    bytes += itemBytes;
  }
  return lists;
}

/** A date-time as queries take it, in UTC. */
export function dateTimeLiteral(epochMs: number): string {
  return new Date(epochMs).toISOString().slice(0, 19).replace("T", " ");
}
