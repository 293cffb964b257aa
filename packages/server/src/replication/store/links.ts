import type {
  BrakeKind,
  Conflict,
  ConsumerMemory,
  Link,
  RecordKey,
  Saving,
  Span,
  Winner,
} from "@firn/engine";
import { Prisma, type RecordLink } from "../../state/models.ts";
import { nowIn, type Transaction } from "../../state/sql.ts";
import { type Endpoint, post } from "../channel/endpoint.ts";
import { detailsOf } from "../records.ts";
import type { Holding } from "../run/holding.ts";
import { findRecords, idsInSpan, textArray } from "./ids.ts";

const KEYS_AT_ONCE = 500;

const toLink = ({ setId: _, fileIds: _files, savedAtMs: _at, ...row }: RecordLink) =>
  ({ ...row, details: detailsOf(row) }) as Link;

/** The consumer's memory, in the job state. */
export class Links implements ConsumerMemory {
  readonly #db: Transaction;
  readonly #setId: string;

  constructor(
    private readonly holding: Holding,
    private readonly endpoint: Endpoint,
    /** Told after each save that has left something due. */
    private readonly onDue: () => void,
  ) {
    this.#db = holding.state.db;
    this.#setId = holding.setId;
  }

  async find(family: string, ids: readonly string[]): Promise<Link[]> {
    return (await findRecords<RecordLink>(this.#db, "RecordLink", { ownerId: this.#setId, family }, ids)).map(
      toLink,
    );
  }

  findByTarget(family: string, ids: readonly string[]): Promise<Link[]> {
    return this.#select(family, ids, Prisma.sql`"targetId" = ANY(${textArray(ids)})`);
  }

  findByFile(family: string, ids: readonly string[]): Promise<Link[]> {
    return this.#select(family, ids, Prisma.sql`"fileIds" && ${textArray(ids)}`);
  }

  async conflictsOf(family: string, sysIds: readonly string[]): Promise<Conflict[]> {
    const rows = await this.#db.conflict.findMany({
      where: { setId: this.#setId, closedAt: null, family, sysId: { in: [...sysIds] } },
    });
    return rows.map((row) => {
      const [baseValue, producerValue, consumerValue] = JSON.parse(row.values);
      return { ...row, baseValue, producerValue, consumerValue, winner: row.winner as Winner | null };
    });
  }

  async save({ links, parcels = [], conflicts = [] }: Saving): Promise<void> {
    const { holding, endpoint } = this;
    const savedAtMs = Math.round(holding.timeMs());
    const rows = links.map(({ details, ...link }) => ({
      ...link,
      setId: this.#setId,
      savedAtMs,
      details: JSON.stringify(details),
      fileIds: details.shared ? Object.values(details.files) : [],
    }));
    await post(
      holding,
      parcels.map((parcel) => ({ ...parcel, endpoint })),
      {
        rows: { RecordLink: rows },
        alongside: async (db) => {
          for (const record of conflicts) await this.#saveConflicts(db, record, record.conflicts);
        },
      },
    );
    if (links.some(({ dueAtMs }) => dueAtMs !== null && dueAtMs > savedAtMs)) this.onDue();
  }

  count(entry: string): Promise<number> {
    return this.#db.recordLink.count({
      where: { setId: this.#setId, entry, isReleased: false, targetId: { not: null } },
    });
  }

  targetIds(family: string, entry: string, span: Span): AsyncIterable<string[]> {
    const from = Prisma.sql`firn."RecordLink" WHERE "setId" = ${this.#setId} AND family = ${family} AND entry = ${entry} AND NOT "isReleased"`;
    return idsInSpan(this.#db, Prisma.sql`"targetId"`, from, span);
  }

  async countHeld(entry: string) {
    const groups = await this.#db.$queryRaw<{ kind: BrakeKind; fields: string[]; rows: number }[]>`
      SELECT "heldKind" AS kind, "heldFields" AS fields, count(*)::float8 AS rows FROM firn."RecordLink"
      WHERE "setId" = ${this.#setId} AND status = 'HELD' AND entry = ${entry} GROUP BY 1, 2`;
    const byKind: Partial<Record<BrakeKind, number>> = {};
    const byField: Record<string, number> = {};
    for (const { kind, fields, rows } of groups) {
      byKind[kind] = (byKind[kind] ?? 0) + rows;
      for (const field of kind === "MASS_BLANKING" ? fields : [])
        byField[field] = (byField[field] ?? 0) + rows;
    }
    return { byKind, byField };
  }

  async *heldKeys(entry: string, heldKind: BrakeKind): AsyncGenerator<RecordKey[]> {
    // What is held from now on has not been weighed.
    const savedAtMs = { lte: Math.round(this.holding.timeMs()) };
    for (let after = ""; ; ) {
      const keys = await this.keysWhere({ status: "HELD", entry, heldKind, savedAtMs, sysId: { gt: after } });
      if (keys.length > 0) yield keys;
      if (keys.length < KEYS_AT_ONCE) return;
      after = keys.at(-1)?.sysId ?? "";
    }
  }

  keysWhere(where: Prisma.RecordLinkWhereInput, take = KEYS_AT_ONCE): Promise<RecordKey[]> {
    const select = { family: true, sysId: true };
    return this.#db.recordLink.findMany({
      where: { ...where, setId: this.#setId },
      select,
      orderBy: { sysId: "asc" },
      take,
    });
  }

  async #select(family: string, ids: readonly string[], condition: Prisma.Sql): Promise<Link[]> {
    if (ids.length === 0) return [];
    const rows = await this.#db.$queryRaw<RecordLink[]>`
      SELECT * FROM firn."RecordLink" WHERE "setId" = ${this.#setId} AND family = ${family} AND ${condition}`;
    return rows.map(toLink);
  }

  /** One whose values have changed is replaced, so that nobody decides on values that they have not seen. */
  async #saveConflicts(
    db: Transaction,
    { family, sysId }: RecordKey,
    conflicts: readonly Conflict[],
  ): Promise<void> {
    const record = { setId: this.#setId, family, sysId };
    const now = await nowIn(db);
    const keptIds: string[] = [];
    const open = await db.conflict.findMany({ where: { ...record, closedAt: null } });
    for (const { entry, field, winner, baseValue, producerValue, consumerValue } of conflicts) {
      const values = JSON.stringify([baseValue, producerValue, consumerValue]);
      const known = open.find((it) => it.field === field && it.values === values);
      const { id } = known ?? (await db.conflict.create({ data: { ...record, entry, field, values } }));
      keptIds.push(id);
      if (winner) await db.conflict.update({ where: { id }, data: { winner, closedAt: now } });
    }
    await db.conflict.deleteMany({ where: { ...record, closedAt: null, id: { notIn: keptIds } } });
  }
}
