/** Such as "1 row", "1,250 rows" or "an unknown number of rows". */
export function quantity(count: number | null, noun: string): string {
  if (count === null) return `an unknown number of ${noun}s`;
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

const NAMES_SHOWN = 20;

/** The first of many names, and how many more there are. */
export function someOf(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  return names.slice(0, NAMES_SHOWN).join(", ") + more;
}
