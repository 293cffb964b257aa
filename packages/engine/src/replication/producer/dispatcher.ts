import { type HeldVersion, isNews } from "../../changes/version.ts";
import { groupBy, inChunks } from "../../collections.ts";
import { idOf, type SourceRow } from "../../servicenow/source-row.ts";
import { quantity, someOf } from "../../wording.ts";
import type { Feed, FeedSink } from "../instance/follower.ts";
import { RecentMap } from "../instance/recent-map.ts";
import { listedVersion } from "../instance/records.ts";
import { KeyLocks } from "../key-locks.ts";
import { type Answer, keyOf, type News } from "../messages.ts";
import { Enclosures } from "./enclose-files.ts";
import type { Dispatch, ProducerMemory, SentRecord, Subscriber } from "./memory.ts";
import type { Finding, Findings, ProducerSource } from "./source.ts";

const RECORDS_AT_ONCE = 500;

/** Decides which subscriber has to hear what, by what each was last told. */
export class Dispatcher {
  /** Records that were read of late, with the subscribers that were told or had no use for them. An overlap lists each often. */
  private readonly dealtWith = new RecentMap<{ held: HeldVersion; subscriberIds: string[] }>();
  private readonly families = new KeyLocks();

  constructor(
    readonly source: ProducerSource,
    readonly memory: ProducerMemory,
    readonly subscribers: readonly Subscriber[],
    /** The values of the discrete field that are routed anywhere. */
    private readonly routedValues: ReadonlySet<string>,
  ) {}

  /** What a finding means for one subscriber. */
  newsFor({ values }: Subscriber, { news, route }: Finding): News {
    if (news.kind !== "STATE" || !values || values.has(route ?? "")) return news;
    const { family, sysId, entry, version } = news;
    return { family, sysId, entry, version, kind: this.routedValues.has(route ?? "") ? "MOVED" : "LEFT" };
  }

  sinkOf(feed: Feed, onChange: () => void): FeedSink {
    const { memory, subscribers, source } = this;
    const { table, family } = feed;
    const ids = subscribers.map(({ id }) => id);
    const seededIds = () => subscribers.filter((it) => it.isSeeded()).map(({ id }) => id);
    // The round before a restart may have been cut off.
    let hasSent = true;
    const tell = async (found: Findings, audience: readonly Subscriber[]) => {
      await this.reportGaps(table, found);
      if (!(await this.dispatch(family, found.findings, audience))) return;
      hasSent = true;
      onChange();
    };
    const heed = async (rows: SourceRow[], audience: readonly Subscriber[]) => {
      for (const some of inChunks(rows, RECORDS_AT_ONCE * 4)) {
        const { fresh, known } = await this.findFresh(family, some, audience);
        for (const listed of inChunks(fresh, RECORDS_AT_ONCE))
          await tell(await source.read(table, listed, (sysId) => known.has(sysId)), audience);
      }
    };
    return {
      onListed: (rows) => heed(rows, subscribers),
      onSwept: (rows) =>
        heed(
          rows,
          subscribers.filter((it) => it.isSeeded()),
        ),
      async onSuspects(suspects) {
        if (suspects.length === 0) return [];
        const known = (await memory.find(ids, family, suspects)).map(({ sysId }) => sysId);
        const owners = await memory.ownersOfFiles(ids, family, suspects);
        for (const some of inChunks([...new Set([...known, ...owners])], RECORDS_AT_ONCE))
          await tell(await source.readIds(table, some), subscribers);
        return known;
      },
      async onWithheld(rows) {
        if (feed.entries.some(({ filter }) => filter !== null)) return;
        const message = `The source hides ${quantity(rows, "changed record")} of ${table} from the account.`;
        await source.records.context.track(
          "UNREADABLE",
          table,
          message,
          "Let it read them, then run a comparison.",
        );
      },
      countKnown: async (entry) => (seededIds().length > 0 ? memory.count(seededIds(), entry) : null),
      knownIds: (entry, span) => memory.ids(ids, family, entry, span),
      async onRoundEnd() {
        if (!hasSent) return;
        hasSent = false;
        const message = { type: "roundEnd", family } as const;
        const parcels = ids.map((subscriberId) => ({ subscriberId, lane: "delta" as const, message }));
        await memory.commit({ sent: [], forgotten: [], parcels });
      },
    };
  }

  /** Tells one subscriber of these records, whether or not it has heard it before. */
  async answer(subscriber: Subscriber, family: string, findings: readonly Finding[], answers: Answer[]) {
    await this.dispatch(family, findings, [subscriber], answers);
  }

  /**
   * Notes that a seeding's page is on its way. The consumer may drop it, so where it says something new, the next poll
   * that lists the record sends it too. Only the whole records of a first seeding are spared that.
   */
  async noteSeeded(
    subscriber: Subscriber,
    findings: readonly Finding[],
    parcels: Dispatch["parcels"],
    isPartial = false,
  ): Promise<void> {
    const sysIds = findings.map(({ news }) => news.sysId);
    const family = findings[0]?.news.family ?? "";
    await this.families.run([family], async () => {
      const known = await this.memory.find([subscriber.id], family, sysIds);
      const before = new Map(known.map((record) => [record.sysId, record]));
      const sent = findings.flatMap((finding) => {
        const [earlier, record] = [before.get(finding.news.sysId), toSent(subscriber, finding)];
        if (!earlier) return isPartial || subscriber.isSeeded() ? { ...record, digest: null } : record;
        const fileIds = [...new Set([...earlier.fileIds, ...record.fileIds])];
        return earlier.digest === record.digest
          ? []
          : { ...earlier, entry: record.entry, fileIds, digest: null };
      });
      for (const record of sent) this.dealtWith.delete(keyOf(record));
      await this.memory.commit({ sent, forgotten: [], parcels });
    });
  }

  private async findFresh(family: string, rows: readonly SourceRow[], audience: readonly Subscriber[]) {
    const nowMs = this.source.records.context.client.instanceNowMs();
    const ids = audience.map(({ id }) => id);
    const heldOf = (row: SourceRow, subscriberId: string) => {
      const dealt = this.dealtWith.get(keyOf({ family, sysId: idOf(row) }));
      return dealt?.subscriberIds.includes(subscriberId) ? dealt.held : undefined;
    };
    const unsure = rows.filter((row) => ids.some((id) => isNews(listedVersion(row), heldOf(row, id), nowMs)));
    const known = groupBy(await this.memory.find(ids, family, unsure.map(idOf)), ({ sysId }) => sysId);
    const fresh = unsure.filter((row) =>
      ids.some((id) => {
        const sent = known.get(idOf(row))?.find((record) => record.subscriberId === id);
        return sent?.digest === null || isNews(listedVersion(row), sent ?? heldOf(row, id), nowMs);
      }),
    );
    return { fresh, known };
  }

  /** Resolves to whether any message was queued. */
  private dispatch(
    family: string,
    findings: readonly Finding[],
    audience: readonly Subscriber[],
    answers?: Answer[],
  ) {
    return this.families.run([family], async () => {
      const dispatch: Dispatch = { sent: [], forgotten: [], parcels: [] };
      const ids = audience.map(({ id }) => id);
      const sysIds = findings.map(({ news }) => news.sysId);
      const known = await this.memory.find(ids, family, sysIds);
      const before = new Map(known.map((record) => [`${record.subscriberId} ${record.sysId}`, record]));
      const dealt = new Map(findings.map((finding) => [finding, [] as string[]]));
      // In a bidirectional set, a new file may be the consumer's own.
      const isOneWay = this.source.definition.mode !== "BIDIRECTIONAL";
      const enclosures = new Enclosures(this.source.records);

      for (const subscriber of audience) {
        const news: News[] = [];
        for (const finding of findings) {
          const own = this.newsFor(subscriber, finding);
          const earlier = before.get(`${subscriber.id} ${own.sysId}`);
          const isOutdated = earlier !== undefined && earlier.version > own.version;
          const isThere =
            own.kind === "STATE" || (own.kind === "UNREADABLE" && (earlier || !subscriber.values));
          const isNew = isThere ? earlier?.digest !== finding.digest : earlier !== undefined;
          if (answers || (isNew && !isOutdated)) news.push(own);
          if (isOutdated) continue;
          if (isThere) dispatch.sent.push(toSent(subscriber, finding, earlier));
          else if (earlier) dispatch.forgotten.push(earlier);
          dealt.get(finding)?.push(subscriber.id);
        }
        const { id: subscriberId, definitionVersion } = subscriber;
        const sentFileIds = (sysId: string) => before.get(`${subscriberId} ${sysId}`)?.fileIds ?? [];
        const deliveries =
          isOneWay && subscriber.isSeeded() ? await enclosures.deliveriesFor(news, sentFileIds) : [];
        const message = {
          type: "changes",
          definitionVersion,
          news,
          answers: answers ?? [],
          deliveries,
        } as const;
        if (news.length > 0 || answers) dispatch.parcels.push({ subscriberId, lane: "delta", message });
        if (answers)
          dispatch.parcels.push({ subscriberId, lane: "delta", message: { type: "roundEnd", family } });
      }
      await this.memory.commit(dispatch);
      for (const [{ news, held }, subscriberIds] of dealt) {
        if (news.kind === "GONE") this.dealtWith.delete(keyOf(news));
        else if (subscriberIds.length > 0) this.dealtWith.set(keyOf(news), { held, subscriberIds });
      }
      return dispatch.parcels.length > 0;
    });
  }

  private async reportGaps(table: string, { hiddenParts, withheldFields }: Findings): Promise<void> {
    const gaps = [...(hiddenParts > 0 ? ["notes or files"] : []), ...withheldFields];
    if (gaps.length === 0) return;
    const message = `The source withholds ${someOf(gaps)} of ${table} from the account.`;
    await this.source.records.context.track(
      "UNREADABLE",
      table,
      message,
      "Let it read them, or leave them out of the entry.",
    );
  }
}

function toSent({ id }: Subscriber, { news, held, digest }: Finding, earlier?: SentRecord): SentRecord {
  const { family, sysId, entry, version } = news;
  const fileIds = news.kind === "STATE" ? news.files.map((file) => file.sys_id) : (earlier?.fileIds ?? []);
  return { subscriberId: id, family, sysId, entry, version, ...held, digest, fileIds };
}
