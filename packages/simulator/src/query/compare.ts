import { type Field, isNumeric, type Value } from "../model/field.ts";
import { keyOf } from "../model/run.ts";

/** A value in the form in which it is compared. Null is empty. */
export type Comparable = string | bigint | null;

const SCALE_DIGITS = 20;

/** Exact at any size. It stops at the first character that is no part of a plain number, such as an exponent. */
function scaledNumber(text: string): bigint {
  const [, sign, whole = "", fraction = ""] = /^\s*([+-]?)(\d*)(?:\.(\d*))?/.exec(text) ?? [];
  const magnitude = BigInt(whole + fraction.slice(0, SCALE_DIGITS).padEnd(SCALE_DIGITS, "0"));
  return sign === "-" ? -magnitude : magnitude;
}

export function comparable(field: Field, value: Value | undefined): Comparable {
  if (!value) return null;
  return isNumeric(field) ? scaledNumber(value) : keyOf(value);
}

/** Empty values come first. */
export function compare(a: Comparable, b: Comparable): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? -1 : 1;
  return a < b ? -1 : 1;
}
