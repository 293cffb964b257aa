import { sql, type Transaction } from "@firn/dialects";
import { ledger } from "../archive/ledger.ts";
import type { RowFailure } from "./reports.ts";

export type NewFailure = Pick<RowFailure, "sysId" | "kind" | "reason">;
type FailureOrigin = Pick<RowFailure, "passId" | "className" | "cursor" | "lastAttemptAtMs"> & {
  shard: number;
};

const { failures } = ledger;

/** Counts another attempt for each failed row, and forgets the failures of the other rows that were tried. */
export async function recordAttempts(
  transaction: Transaction,
  origin: FailureOrigin,
  failed: readonly NewFailure[],
  triedIds: readonly string[],
): Promise<void> {
  const failedById = new Map(failed.map((failure) => [failure.sysId, failure]));
  const { passId, className } = origin;
  const ofIds = (ids: readonly string[]) =>
    sql`${failures.where({ passId, className })} AND ${sql.oneOf(failures.column("sysId"), ids)}`;

  const settledIds = triedIds.filter((id) => !failedById.has(id));
  if (settledIds.length > 0) await failures.delete(transaction, ofIds(settledIds));
  if (failed.length === 0) return;

  const earlier = new Map(
    (await failures.select(transaction, ofIds([...failedById.keys()]))).map((it) => [it.sysId, it]),
  );
  const rows = [...failedById.values()].map((failure) => {
    const { attempts = 0, cursor = origin.cursor } = earlier.get(failure.sysId) ?? {};
    return { ...origin, ...failure, cursor, attempts: attempts + 1 };
  });
  await failures.upsert(transaction, rows);
}
