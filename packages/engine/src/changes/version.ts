import { rawText, type SourceRow, toCount } from "../servicenow/source-row.ts";

export const UPDATED_FIELD = "sys_updated_on";
export const CREATED_FIELD = "sys_created_on";
export const MOD_COUNT_FIELD = "sys_mod_count";
/** The resolution of stamps. */
export const SECOND_MS = 1000;

/** What tells two states of a record apart, as far as the instance shows it. */
export interface Version {
  stampMs: number | null;
  modCount: number | null;
}

/** A version that a sink holds. `readAtMs` is by the instance's clock, and rather too early than too late. */
export interface HeldVersion extends Version {
  readAtMs: number;
}

/** The rows of a listing share few stamps, and each is looked at several times. */
const parsedStamps = new Map<string, number | null>();
const MAX_PARSED_STAMPS = 1000;

export function parseStamp(value: unknown): number | null {
  const text = rawText(value);
  if (text.length !== "2000-01-01 00:00:00".length) return null;
  if (parsedStamps.size > MAX_PARSED_STAMPS) parsedStamps.clear();
  const known = parsedStamps.get(text);
  if (known !== undefined) return known;
  const stampMs = toEpochMs(text);
  parsedStamps.set(text, stampMs);
  return stampMs;
}

function toEpochMs(text: string): number | null {
  const stampMs = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/.test(text) && Date.parse(`${text.replace(" ", "T")}Z`);
  return stampMs === false || Number.isNaN(stampMs) ? null : stampMs;
}

export function versionOf(row: SourceRow, stampField: string | null): Version {
  return {
    stampMs: stampField === null ? null : parseStamp(row[stampField]),
    modCount: toCount(row[MOD_COUNT_FIELD]),
  };
}

/**
 * Whether a listed record must be fetched. Equal versions prove nothing of a row that was read within the second of
 * its stamp, since it may have changed again in that second; one more read settles it.
 */
export function isNews(listed: Version, held: HeldVersion | undefined, nowMs: number): boolean {
  if (!held || (listed.stampMs === null && listed.modCount === null)) return true;
  if (listed.modCount !== null && listed.modCount !== held.modCount) return true;
  if (listed.stampMs === null) return false;
  if (listed.stampMs !== held.stampMs) return true;
  const hasSecondBegun = listed.stampMs <= nowMs + 2 * SECOND_MS;
  return hasSecondBegun && held.readAtMs < listed.stampMs + SECOND_MS;
}

/** Whether the instance shows an older state of a record than it once did, as after a restore. */
export function hasGoneBack(listed: Version, held: Version): boolean {
  const order = (a: number | null, b: number | null) => (a === null || b === null ? 0 : Math.sign(a - b));
  const signs = [order(listed.stampMs, held.stampMs), order(listed.modCount, held.modCount)];
  return signs.includes(-1) && !signs.includes(1);
}
