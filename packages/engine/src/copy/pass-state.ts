import type { Baseline } from "./arrivals.ts";
import type { Census } from "./census.ts";

/** What a pass remembers beside its shards. */
export interface PassState {
  /** The latest count of the table, by class. */
  census: Census;
  /** Set once a count that differed from the rows read has sent the shards through their ids again. */
  rechecked: ({ className: string | null } & Baseline)[] | null;
  /** How often verification has found more to read. */
  extraRounds: number;
}
