import { sql } from "@firn/dialects";
import { ledger } from "../archive/ledger.ts";
import { quantity } from "../wording.ts";
import type { Shard } from "./shard.ts";
import { ShardRun } from "./shard-run.ts";
import type { TableRun } from "./table-run.ts";

const FAILURES_AT_ONCE = 500;

/** Fetches and writes failed rows again: all of the pass, or those with these ids. */
export async function retryFailedRows(table: TableRun, sysIds?: readonly string[]): Promise<void> {
  const { context, pass } = table;
  const { database } = context.archive;
  const { failures } = ledger;
  // Rows without an id cannot be asked for again.
  if (table.table.isKeyless || (await failures.count(database, failures.where({ passId: pass.id }))) === 0)
    return;

  const sysId = failures.column("sysId");
  const chosen = sysIds ? sql` AND ${sql.oneOf(sysId, sysIds)}` : sql``;
  for (const shard of table.liveShards) {
    const run = new ShardRun(
      context,
      pass,
      table.fence,
      table.family,
      readerOfWholeRows(table, shard),
      (committed) => table.update(committed),
    );
    const ofShard = sql`${failures.where({ passId: pass.id, shard: shard.number })}${chosen}`;
    for (let lastId: string | undefined = ""; lastId !== undefined; ) {
      const failed = await failures.select(
        database,
        sql`${ofShard} AND ${sysId} > ${lastId}`,
        FAILURES_AT_ONCE,
      );
      const ids: string[] = failed.map((failure) => failure.sysId);
      lastId = ids.at(-1);
      if (ids.length === 0) continue;
      table.log(
        "info",
        `Trying ${quantity(ids.length, "failed row")} of ${shard.reading.via} again.`,
        "datacopy",
      );
      await run.copyById(ids, (state, { goneRows }) => ({ ...state, rows: state.rows - goneRows }));
    }
  }
}

/** A row that failed in a backfill may not be in the archive at all, so its new fields alone settle nothing. */
function readerOfWholeRows(table: TableRun, shard: Shard): Shard {
  const { backfillFields, className } = shard.reading;
  return (backfillFields && table.copies.flat().find((it) => it.reading.className === className)) ?? shard;
}
