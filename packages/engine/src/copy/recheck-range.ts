import type { Transaction } from "@firn/dialects";
import { ledger } from "../archive/ledger.ts";
import { findStoredRows } from "../archive/write-rows.ts";
import { idOf } from "../servicenow/source-row.ts";
import { WindowReader } from "../servicenow/window-reader.ts";
import { countArrivals, type EarlierCount } from "./arrivals.ts";
import { addPage } from "./copy-range.ts";
import { prefetch } from "./prefetch.ts";
import { enterPhase, identityFields, type Recheck, type Shard, startRecheck } from "./shard.ts";
import type { ShardRun } from "./shard-run.ts";

/** Ids are small, so their pages are larger. */
const ID_PAGES_PER_PAGE = 10;
const MAX_ID_PAGE_SIZE = 10_000;
/** Without a stable order each listing misses other rows, and it takes many to see them all. */
const MAX_ROUNDS = { keyset: 4, offset: 20 };

/** One round: lists a shard's ids, fetches the rows that the archive lacks, and weighs the listing against the count. */
export async function recheckRange(run: ShardRun): Promise<void> {
  const { archive, client, settings } = run.context;
  const { reading } = run.shard;
  let before = recheckOf(run.shard).before;
  if (!before) {
    before = { instanceMs: client.instanceNowMs(), rows: await run.reader.count(run.conditions) };
    await run.commit(() => ({ ...run.shard, recheck: { ...recheckOf(run.shard), before } }));
  }

  const pageSize = Math.min(MAX_ID_PAGE_SIZE, run.pageSize * ID_PAGES_PER_PAGE);
  const idWindows = new WindowReader(run.reader, { pageSize, fields: identityFields(reading) });
  const { position, rows, foreignRows } = recheckOf(run.shard);
  for await (const page of prefetch(
    run.pages(idWindows, position, before.rows, rows + foreignRows),
    settings.PrefetchPageDepth,
  )) {
    const own = run.ownRows(page.rows);
    const listed = new Set([...own.map(idOf), ...page.broken.map((row) => row.sysId)]);
    const storable = [...listed].filter((id) => archive.codec.id(id) === id);
    const stored = await findStoredRows(archive.database, run.writer.layout, storable);
    const missing = storable.filter((id) => stored.get(id)?.stamp !== reading.stamp);

    const noteAdded = (shard: Shard, { newRows }: { newRows: number }) => {
      const recheck = recheckOf(shard);
      return { ...shard, recheck: { ...recheck, rowsAdded: recheck.rowsAdded + newRows } };
    };
    for (let start = 0; start < missing.length; start += run.pageSize) {
      await run.copyById(missing.slice(start, start + run.pageSize), noteAdded);
    }
    await run.commit(async (transaction) => {
      if (reading.paging === "offset") await noteListed(transaction, run.shard, storable);
      const recheck = { ...recheckOf(run.shard), ...addPage(recheckOf(run.shard), page, own) };
      return { ...run.shard, recheck, isUncounted: page.end === "unverified" };
    });
  }
  await finishRound(run, before);
}

function recheckOf({ recheck }: Shard): Recheck {
  if (!recheck) throw new Error("The shard is not being rechecked");
  return recheck;
}

function noteListed(
  transaction: Transaction,
  { reading: { stamp } }: Shard,
  ids: readonly string[],
): Promise<void> {
  return ledger.listed.upsert(
    transaction,
    ids.map((sysId) => ({ stamp, sysId })),
  );
}

async function finishRound(run: ShardRun, before: EarlierCount): Promise<void> {
  const { reading } = run.shard;
  const recheck = recheckOf(run.shard);
  const byOffset = reading.paging === "offset";
  const ofListed = ledger.listed.where({ stamp: reading.stamp });
  const rows = byOffset ? await ledger.listed.count(run.context.archive.database, ofListed) : recheck.rows;
  const counted = await run.reader.count(run.conditions);
  const gap =
    counted === null ? 0 : await lastingGap(run, before, counted, counted - rows - recheck.foreignRows);

  // A gap is believed when two reads agree on it. Offsets shift, so there a listing must also bring nothing new.
  const isGapConfirmed = gap === 0 || (gap === recheck.previousGap && (recheck.sawWithheld || !byOffset));
  const isSettled = !byOffset || recheck.rowsAdded === 0;
  const isLastRound = (isGapConfirmed && isSettled) || recheck.round >= MAX_ROUNDS[reading.paging];
  if (gap > 0 && !isLastRound)
    run.log("info", `${reading.via}: ${gap} counted row(s) were not listed. Listing again.`);

  await run.commit(async (transaction) => {
    // Listings add up only while the table holds still.
    if (byOffset && (isLastRound || counted !== before.rows))
      await ledger.listed.delete(transaction, ofListed);
    if (!isLastRound) return startRecheck(run.shard, gap, recheck.round + 1);
    const isUnreadable = recheck.sawWithheld && recheck.previousGap > 0;
    return {
      ...enterPhase(run.shard, "COMPLETE"),
      rows,
      foreignRows: recheck.foreignRows,
      expectedRows: counted,
      unreadableRows: isUnreadable ? gap : 0,
      unexplainedRows: isUnreadable ? 0 : gap,
      isUncounted: counted === null,
      isUnsettled: !isSettled,
    };
  });
}

/** The part of a gap that rows arriving during the listing do not explain. */
async function lastingGap(
  run: ShardRun,
  before: EarlierCount,
  counted: number,
  gap: number,
): Promise<number> {
  if (!recheckOf(run.shard).sawWithheld) {
    return Math.max(0, gap - (await countArrivals(run.reader, run.conditions, before, counted, gap)));
  }
  // Rows were seen to be passed over, so a count that moved may blur how many, but not that there are some.
  const growth = counted - (before.rows ?? counted);
  return growth === 0 ? Math.max(0, gap) : Math.max(1, gap - Math.max(0, growth));
}
