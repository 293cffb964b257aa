import {
  type Dispatch,
  groupBy,
  mapAll,
  type ProducerMemory,
  quantity,
  type SentRecord,
  type Span,
} from "@firn/engine";
import { Prisma } from "../../state/models.ts";
import type { Transaction } from "../../state/sql.ts";
import { type Endpoint, post } from "../channel/endpoint.ts";
import type { Holding } from "../run/holding.ts";
import { findRecords, idsInSpan, textArray } from "./ids.ts";

/** The records are of one family. */
async function forget(db: Transaction, records: readonly SentRecord[]): Promise<void> {
  for (const [subscriberId, own] of groupBy(records, (record) => record.subscriberId))
    await db.$executeRaw`
      DELETE FROM firn."SentRecord" WHERE "subscriberId" = ${subscriberId} AND family = ${own[0]?.family}
        AND "sysId" = ANY(${textArray(own.map(({ sysId }) => sysId))})`;
}

/** The producer's memory, in the job state. A subscriber is known by its channel. */
export class SentRecords implements ProducerMemory {
  constructor(
    private readonly holding: Holding,
    private readonly endpoints: ReadonlyMap<string, Endpoint>,
  ) {}

  async find(
    subscriberIds: readonly string[],
    family: string,
    sysIds: readonly string[],
  ): Promise<SentRecord[]> {
    const found = await mapAll(subscriberIds, (ownerId) =>
      findRecords<SentRecord>(this.holding.state.db, "SentRecord", { ownerId, family }, sysIds),
    );
    return found.flat();
  }

  async ownersOfFiles(
    subscriberIds: readonly string[],
    family: string,
    fileIds: readonly string[],
  ): Promise<string[]> {
    const owners = await this.holding.state.db.$queryRaw<SentRecord[]>`
      SELECT * FROM firn."SentRecord" WHERE "fileIds" && ${textArray(fileIds)}`;
    return owners
      .filter((it) => it.family === family && subscriberIds.includes(it.subscriberId))
      .map(({ sysId }) => sysId);
  }

  async count(subscriberIds: readonly string[], entry: string): Promise<number> {
    const [{ rows }] = await this.holding.state.db.$queryRaw<[{ rows: number }]>`
      SELECT count(DISTINCT "sysId")::float8 AS rows FROM firn."SentRecord"
      WHERE "subscriberId" = ANY(${textArray(subscriberIds)}) AND entry = ${entry}`;
    return rows;
  }

  async *ids(
    subscriberIds: readonly string[],
    family: string,
    entry: string,
    span: Span,
  ): AsyncGenerator<string[]> {
    for (const id of subscriberIds) {
      const from = Prisma.sql`firn."SentRecord" WHERE "subscriberId" = ${id} AND family = ${family} AND entry = ${entry}`;
      yield* idsInSpan(this.holding.state.db, Prisma.sql`"sysId"`, from, span);
    }
  }

  async commit({ sent, forgotten, parcels }: Dispatch): Promise<void> {
    if (sent.length + forgotten.length + parcels.length === 0) return;
    const postings = parcels.map((parcel) => ({
      ...parcel,
      endpoint: this.endpoints.get(parcel.subscriberId) as Endpoint,
    }));
    await post(this.holding, postings, {
      rows: { SentRecord: sent },
      alongside: (db) => forget(db, forgotten),
    });
    for (const { endpoint, message } of postings) {
      if (message.type === "changes")
        this.holding.say(
          `Queued ${quantity(message.news.length, "change")} for ${endpoint.peerName}.`,
          "info",
          message.news[0]?.entry,
        );
    }
  }
}
