import { invalidInput } from "../problem.ts";

export function oneOfIdAndName({ id, name }: { id?: string | null; name?: string | null }) {
  if (id != null && name == null) return { id };
  if (name != null && id == null) return { name };
  throw invalidInput("A connection is found by its id or by its name.", "Give exactly one of the two.");
}
