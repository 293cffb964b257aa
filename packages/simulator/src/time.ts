export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** The raw form of date-times, and of durations, which are offsets from the epoch. */
export function formatDateTime(epochMs: number): string {
  const iso = new Date(epochMs).toISOString();
  return `${iso.slice(0, 10)} ${iso.slice(11, 19)}`;
}

export function formatDate(epochMs: number): string {
  return formatDateTime(epochMs).slice(0, 10);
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
