export const ROOT_SECTION = "ServiceNowMirror";

/** A value as somebody wrote it, before any check. */
export interface WrittenSetting {
  /** The names that lead to it, the first being `ROOT_SECTION` in any case. */
  path: string[];
  value: unknown;
  /** Where it stands, for messages. */
  origin: string;
}

export function isSameName(a: string | undefined, b: string): boolean {
  return a?.toLowerCase() === b.toLowerCase();
}
