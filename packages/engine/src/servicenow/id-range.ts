import type { Condition } from "./query.ts";

/** The ids from `lower` up to, but without, `upper`. Null is open. */
export interface IdRange {
  lower: string | null;
  upper: string | null;
}

export const ALL_IDS: IdRange = { lower: null, upper: null };

/** Equal parts of the 128-bit space. The outer ones are open, because ids such as `write` exist too. */
export function partitionIds(count: number): IdRange[] {
  const boundary = (index: number) =>
    index === 0 || index === count
      ? null
      : ((2n ** 128n * BigInt(index)) / BigInt(count)).toString(16).padStart(32, "0");
  return Array.from({ length: count }, (_, index) => ({
    lower: boundary(index),
    upper: boundary(index + 1),
  }));
}

/** The conditions for what is left of a range after `cursor`. */
export function rangeConditions({ lower, upper }: IdRange, cursor: string | null = null): Condition[] {
  const conditions: Condition[] = [];
  if (cursor !== null) conditions.push({ field: "sys_id", operator: ">", value: cursor });
  else if (lower !== null) conditions.push({ field: "sys_id", operator: ">=", value: lower });
  if (upper !== null) conditions.push({ field: "sys_id", operator: "<", value: upper });
  return conditions;
}

/**
 * Whether `a` comes before `b` under any collation that an instance may have. The order of punctuation,
 * and of letters that differ in case, is the instance's own, so for those the answer is no either way.
 */
export function isSurelyBefore(a: string, b: string): boolean {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  const [ofA, ofB] = [a.charAt(index), b.charAt(index)];
  if (!/^[a-z\d]?$/i.test(ofA) || !/^[a-z\d]$/i.test(ofB)) return false;
  return ofA < ofB && ofA.toLowerCase() < ofB.toLowerCase();
}

/** Whether ids could be the answer to a sorted query for the rest of this range. */
export function isPlausiblePage(ids: readonly string[], range: IdRange, cursor: string | null): boolean {
  const follows = (id: string, previous: string) => id !== previous && !isSurelyBefore(id, previous);
  return ids.every((id, index) => {
    const previous = ids[index - 1];
    return (
      (previous === undefined || follows(id, previous)) &&
      (cursor === null || follows(id, cursor)) &&
      (range.lower === null || !isSurelyBefore(id, range.lower)) &&
      (range.upper === null || follows(range.upper, id))
    );
  });
}
