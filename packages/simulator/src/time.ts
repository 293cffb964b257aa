export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, "0"));

export function formatDate(epochMs: number): string {
  const date = new Date(epochMs);
  return `${date.getUTCFullYear()}-${TWO_DIGITS[date.getUTCMonth() + 1]}-${TWO_DIGITS[date.getUTCDate()]}`;
}

/** The raw form of date-times, and of durations, which are offsets from the epoch. */
export function formatDateTime(epochMs: number): string {
  const date = new Date(epochMs);
  const time = `${TWO_DIGITS[date.getUTCHours()]}:${TWO_DIGITS[date.getUTCMinutes()]}`;
  return `${formatDate(epochMs)} ${time}:${TWO_DIGITS[date.getUTCSeconds()]}`;
}

export function parseDateTime(text: string): number {
  return Date.parse(`${text.replace(" ", "T")}Z`);
}

const formats = new Map<string, Intl.DateTimeFormat>();

export function formatInZone(epochMs: number, timeZone: string): string {
  // Swedish happens to write dates exactly as an instance does.
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
  formats.set(timeZone, format);
  return format.format(epochMs);
}

export function parseInZone(text: string, timeZone: string): number {
  const wallClockMs = parseDateTime(text);
  if (Number.isNaN(wallClockMs)) return wallClockMs;
  const offsetAt = (epochMs: number) => parseDateTime(formatInZone(epochMs, timeZone)) - epochMs;
  return wallClockMs - offsetAt(wallClockMs - offsetAt(wallClockMs));
}
