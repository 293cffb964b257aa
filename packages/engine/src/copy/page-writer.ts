import { DatabaseError, type Transaction } from "@firn/dialects";
import { PartTooWide } from "../archive/apply-family.ts";
import { ClassLayout } from "../archive/class-layout.ts";
import { type ArchiveRow, convertRows, type KeyedRow } from "../archive/convert-rows.ts";
import { type Family, versionKey } from "../archive/family.ts";
import { confirmLayout, LayoutChanged } from "../archive/family-store.ts";
import { refitFamily, reloadFamily } from "../archive/schema.ts";
import { writeRows } from "../archive/write-rows.ts";
import type { BrokenRow } from "../servicenow/source-row.ts";
import { quantity, someOf } from "../wording.ts";
import type { Pass, WorkContext } from "./context.ts";
import { followDrift, newFields } from "./drift.ts";
import type { Fenced } from "./fence.ts";
import { type NewFailure, recordAttempts } from "./row-failures.ts";
import { CLASS_FIELD, cursorOf, type Shard } from "./shard.ts";

export interface PageToWrite {
  rows: readonly KeyedRow[];
  broken: readonly BrokenRow[];
  /** When the request began, by `performance.now()`. */
  startedAt: number;
  /** Rows that were asked for by id, and may have failed before. */
  triedIds?: readonly string[];
}

/** Saves the checkpoint, in the page's transaction. `shard` has the page's fields added to its tallies. */
type Checkpoint = (transaction: Transaction, shard: Shard, newRows: number) => Promise<Shard>;

/** Converts pages of one class and commits them, following the schema as it drifts. */
export class PageWriter {
  layout: ClassLayout;

  constructor(
    private readonly context: WorkContext,
    private readonly pass: Pass,
    private readonly fence: Fenced,
    family: Family,
    className: string,
  ) {
    this.layout = new ClassLayout(context.archive, family, className);
  }

  async pollDictionary({ reading }: Shard): Promise<void> {
    this.adopt(await followDrift(this.context, this.layout.family, reading.via));
  }

  /** Commits a page's rows, failures, verbatim values and checkpoint together. */
  async write(shard: Shard, page: PageToWrite, checkpoint: Checkpoint): Promise<Shard> {
    for (;;) {
      try {
        return await this.writeInLayout(shard, page, checkpoint);
      } catch (error) {
        if (!(error instanceof LayoutChanged)) throw error;
        this.adopt(await reloadFamily(this.context, this.layout.family.root));
      }
    }
  }

  private async writeInLayout(shard: Shard, page: PageToWrite, checkpoint: Checkpoint): Promise<Shard> {
    const { archive, settings, log } = this.context;
    const { reading } = shard;
    const failed: NewFailure[] = page.broken.map((row) => ({ ...row, kind: "RETRIEVE" }));
    const { rows, ignoredFields } = await this.convert(shard, this.withStorableKeys(page.rows, failed));
    const { layout } = this;
    const write = {
      layout,
      passId: this.pass.id,
      stamp: reading.stamp,
      readAtMs: archive.timeMs(page.startedAt),
      nowMs: () => archive.timeMs(),
      hasKnownClass: (row: ArchiveRow) =>
        !layout.family.hierarchy.hasSubclasses(layout.family.root) ||
        (reading.className !== null && !row.absent.some((slot) => slot.field.name === CLASS_FIELD)),
      isBackfill: reading.backfillFields !== null,
      maxBatchRows: settings.TargetBatchSize,
    };
    const commit = <T>(
      batch: readonly ArchiveRow[],
      then: (transaction: Transaction, newRows: number) => Promise<T>,
    ) =>
      this.fence.transaction(async (transaction) => {
        const result = await then(transaction, await writeRows(transaction, write, batch));
        await confirmLayout(transaction, layout.family);
        return result;
      });

    const tallied = withFieldsOf(shard, layout, rows, ignoredFields);
    const finish = async (transaction: Transaction, newRows: number) => {
      const origin = {
        passId: this.pass.id,
        className: reading.storeAs,
        shard: shard.number,
        cursor: cursorOf(shard),
      };
      await recordAttempts(
        transaction,
        { ...origin, lastAttemptAtMs: archive.timeMs() },
        failed,
        page.triedIds ?? [],
      );
      return checkpoint(transaction, tallied, newRows);
    };

    /** Halves a refused batch until the bad rows are alone. The good ones may be written again after a crash. */
    const isolate = async (batch: readonly ArchiveRow[], error: unknown): Promise<number> => {
      const reason = await this.rowFaultIn(error);
      if (batch.length <= 1) {
        if (!batch[0]) throw error;
        failed.push({ sysId: batch[0].key, kind: "INSERT", reason });
        return 0;
      }
      let newRows = 0;
      for (const half of [batch.slice(0, batch.length / 2), batch.slice(batch.length / 2)]) {
        newRows += await commit(half, async (_, count) => count).catch((again) => isolate(half, again));
      }
      return newRows;
    };

    const committed = await commit(rows, finish).catch(async (error) => {
      const newRows = await isolate(rows, error);
      return commit([], (transaction) => finish(transaction, newRows));
    });
    if (failed.length > 0) {
      const message = `${reading.via}: ${quantity(failed.length, "row")} failed: ${someOf(failed.map((row) => row.sysId))}.`;
      log({ level: "warn", phase: "datacopy", table: this.pass.table, shard: shard.number, message });
    }
    return committed;
  }

  /** The reason, if the error may be down to single rows. A table that is too wide is refitted instead. */
  private async rowFaultIn(error: unknown): Promise<string> {
    if (error instanceof PartTooWide && (await refitFamily(this.context, this.layout.family, error))) {
      throw new LayoutChanged();
    }
    if (error instanceof PartTooWide || (error instanceof DatabaseError && error.kind === "rejectedRow")) {
      return error.message;
    }
    throw error;
  }

  /** One row for each key. */
  private withStorableKeys(rows: readonly KeyedRow[], failed: NewFailure[]): KeyedRow[] {
    const { codec, database } = this.context.archive;
    const byKey = new Map<string, KeyedRow>();
    for (const row of rows) {
      if (codec.id(row.key) === row.key) {
        byKey.set(row.key, row);
      } else {
        const sysId = JSON.stringify(row.key)
          .slice(1, -1)
          .slice(0, database.limits.nameMaxChars)
          .toWellFormed();
        failed.push({ sysId, kind: "INSERT", reason: "Its sys_id does not fit the archive's key column." });
      }
    }
    return [...byKey.values()];
  }

  private async convert({ reading }: Shard, sourceRows: readonly KeyedRow[]) {
    const { rows, unknown } = convertRows(this.layout, sourceRows);
    const seen = newFields(this.layout, unknown);
    const hasNoColumns = this.layout.slots.size === 0;
    if (seen.size === 0 || !(this.context.settings.EnableRuntimeSchemaEvolution || hasNoColumns)) {
      return { rows, ignoredFields: [...seen.keys()] };
    }
    this.adopt(await followDrift(this.context, this.layout.family, reading.via, seen));
    const again = convertRows(this.layout, sourceRows);
    return { rows: again.rows, ignoredFields: [...newFields(this.layout, again.unknown).keys()] };
  }

  private adopt(family: Family): void {
    this.layout = new ClassLayout(this.context.archive, family, this.layout.table.name);
  }
}

function withFieldsOf(
  shard: Shard,
  layout: ClassLayout,
  rows: readonly ArchiveRow[],
  ignoredFields: string[],
): Shard {
  const absences = new Map<number, number>();
  for (const row of rows)
    for (const { index } of row.absent) absences.set(index, (absences.get(index) ?? 0) + 1);
  const fieldRows = { ...shard.fieldRows };
  for (const { field, index } of layout.slots.values()) {
    const present = rows.length - (absences.get(index) ?? 0);
    if (present > 0) fieldRows[versionKey(field)] = (fieldRows[versionKey(field)] ?? 0) + present;
  }
  return {
    ...shard,
    fieldRows,
    rowsWritten: shard.rowsWritten + rows.length,
    ignoredFields: [...new Set([...shard.ignoredFields, ...ignoredFields])],
  };
}
