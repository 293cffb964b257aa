import { distance } from "fastest-levenshtein";

/** ` Did you mean "x"?` for the nearest of the known names, or nothing when none is near. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  let nearest: string | undefined;
  let nearestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const name of known) {
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    if (edits < nearestDistance) [nearest, nearestDistance] = [name, edits];
  }
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}
