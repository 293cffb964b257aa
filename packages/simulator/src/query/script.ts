import { DAY_MS, formatDateTime, HOUR_MS, MINUTE_MS, parseInZone } from "../time.ts";

const UNIT_MS: Record<string, number> = { minutes: MINUTE_MS, hours: HOUR_MS, days: DAY_MS };

/** An instance runs operands that start with `javascript:`. This knows the date helpers; all else is empty. */
export function evaluateOperand(operand: string, nowMs: number, timeZone: string): string {
  if (!operand.startsWith("javascript:")) return operand;

  const generated = /^javascript:gs\.dateGenerate\(['"]([\d-]+)['"], ?['"]([\d:]+)['"]\)$/.exec(operand);
  const ago = /^javascript:gs\.(minutes|hours|days)Ago\((-?\d{1,6})\)$/.exec(operand);
  let epochMs = Number.NaN;
  if (generated) epochMs = parseInZone(`${generated[1]} ${generated[2]}`, timeZone);
  if (ago) epochMs = nowMs - Number(ago[2]) * (UNIT_MS[ago[1] ?? ""] ?? 0);
  return Number.isNaN(epochMs) ? "" : formatDateTime(epochMs);
}
