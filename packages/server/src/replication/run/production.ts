import { setTimeout as sleep } from "node:timers/promises";
import {
  acceptProposals,
  countRouteValues,
  Dispatcher,
  digestOf,
  Follower,
  InstanceTarget,
  inChunks,
  type ProducerConfig,
  ProducerSource,
  resend,
  type Subscriber,
  serveFiles,
  servePage,
  type ToConsumer,
  type ToProducer,
} from "@firn/engine";
import { type Endpoint, post } from "../channel/endpoint.ts";
import { enterState, getSet, progressOf } from "../set.ts";
import { SentRecords } from "../store/sent-records.ts";
import { FeedTasks, followFeeds } from "./follow-feed.ts";
import type { Holding } from "./holding.ts";
import type { Task } from "./tasks.ts";
import { rest } from "./wakeup.ts";

/** The consumers that are served, each with its values in a discrete set. */
export type Audience = { endpoint: Endpoint; values: string[] | null }[];

const MAX_ROUTE_VALUES = 1000;
/** A file is not read while this many chunks wait for the consumer. */
const MAX_CHUNKS_AHEAD = 128;
const FILES_AT_ONCE = 32;

/** They decide which of a table's records are its own, so it has to be seeded again when they change. */
function entriesBelow({ entries, records: { schema } }: ProducerSource, table: string): string[] {
  return entries
    .map((entry) => entry.table)
    .filter((other) => other !== table && schema.lineageOf(other).includes(table))
    .sort();
}

/** Reads the source for all consumers, and answers what each asks for. It is made anew when either changes. */
export class Production {
  #feeds: FeedTasks[] = [];

  constructor(
    private readonly holding: Holding,
    private readonly config: ProducerConfig,
    private readonly audience: Audience,
    private readonly routedValues: ReadonlySet<string>,
  ) {}

  /** When the oldest of the tables' last polls began, by `performance.now()`. */
  polledAtFor(endpoint: Endpoint): number | null {
    const times = this.#feeds.map(({ polledAt }) => polledAt);
    const isKnown =
      this.audience.some((it) => it.endpoint === endpoint) && times.length > 0 && !times.includes(null);
    return isKnown ? Math.min(...(times as number[])) : null;
  }

  async open(signal: AbortSignal, onSchemaChange: () => void): Promise<Task[]> {
    const { holding, audience, config } = this;
    const source = await ProducerSource.open(holding.contextFor(signal), config);
    const target = new InstanceTarget(source.records);
    for (const { table } of config.mode === "BIDIRECTIONAL" ? source.entries : [])
      await target.checkWriteAccess(table);

    const subscribers = audience.map(
      ({ endpoint, values }): Subscriber => ({
        id: endpoint.id,
        definitionVersion: 0,
        values: values && new Set(values),
        isSeeded() {
          return endpoint.heard?.seededVersion === this.definitionVersion;
        },
      }),
    );
    const memory = new SentRecords(holding, new Map(audience.map(({ endpoint }) => [endpoint.id, endpoint])));
    const dispatcher = new Dispatcher(source, memory, subscribers, this.routedValues);
    const onPolled = () => {
      for (const { endpoint } of audience) endpoint.heartbeat.ring();
    };
    const feeds = (audience.length > 0 ? source.feeds : []).map((feed) => {
      const tasks = new FeedTasks(holding, feed, onPolled);
      return {
        tasks,
        follower: new Follower(source.records, feed, dispatcher.sinkOf(feed, tasks.noteChange)),
      };
    });
    const following = await followFeeds(holding, feeds);
    for (const [index, member] of audience.entries())
      (subscribers[index] as Subscriber).definitionVersion = await this.#define(member, source);
    await holding.transaction(async (db) => {
      const set = await db.replicationSet.update({
        where: { id: holding.setId },
        data: { warnings: source.definition.warnings },
      });
      if (set.state === "ACTIVATION_REQUESTED")
        await enterState(db, set, "ACTIVE", "Its entries suit the source.");
    });

    this.#feeds = feeds.map(({ tasks }) => tasks);
    return [
      ...following,
      ...audience.flatMap(({ endpoint }, index) =>
        this.#serve(dispatcher, subscribers[index] as Subscriber, endpoint, target),
      ),
      this.#review(source, onSchemaChange),
    ];
  }

  /** Sends a consumer its definition if that has changed, and resolves to its version. */
  async #define({ endpoint, values }: Audience[number], source: ProducerSource): Promise<number> {
    const { holding } = this;
    const entries = source.definition.entries.map((entry) => ({
      ...entry,
      recipe: digestOf([entry.recipe, values, ...entriesBelow(source, entry.table)]),
    }));
    const definition = { ...source.definition, entries };
    const digest = digestOf(definition);
    const where = { id: endpoint.id };
    const channel = await holding.state.db.channel.findUniqueOrThrow({ where });
    if (channel.definition === digest) return channel.definitionVersion;
    const version = channel.definitionVersion + 1;
    const message: ToConsumer["seeding"] = { type: "definition", version, definition };
    await post(holding, [{ endpoint, lane: "seeding", message }], {
      alongside: (db) =>
        db.channel.update({ where, data: { definition: digest, definitionVersion: version } }),
    });
    return version;
  }

  #serve(dispatcher: Dispatcher, subscriber: Subscriber, endpoint: Endpoint, target: InstanceTarget): Task[] {
    const { holding } = this;
    const { chunks: transfers } = endpoint;
    const edits = async (messages: ToProducer["delta"][], signal: AbortSignal) => {
      const doubtMs = holding.settings.UnknownOutcomeSeconds * 1000;
      const doubtEndsMs =
        (progressOf(await getSet(holding.state.db, holding.setId)).intendedAtMs[endpoint.id] ?? 0) + doubtMs;
      let hasIntended = false;
      const intend = async () => {
        await sleep(Math.max(0, doubtEndsMs - holding.timeMs()), undefined, { signal });
        await holding.saveProgress(({ intendedAtMs }) =>
          Object.assign(intendedAtMs, { [endpoint.id]: holding.timeMs() }),
        );
        hasIntended = true;
      };
      const proposals = messages.flatMap((message) =>
        message.type === "proposals" ? message.proposals : [],
      );
      await acceptProposals({ dispatcher, subscriber, target, transfers, intend }, proposals);
      if (hasIntended) await holding.saveProgress(({ intendedAtMs }) => delete intendedAtMs[endpoint.id]);
      for (const message of messages)
        if (message.type === "resend") await resend(dispatcher, subscriber, message.entry, message.sysIds);
    };
    const requests = async (messages: ToProducer["seeding"][], signal: AbortSignal) => {
      const where = { channelId: endpoint.id, lane: "seeding" };
      const awaitRoom = async () => {
        while ((await holding.state.db.outboxMessage.count({ where })) > MAX_CHUNKS_AHEAD)
          await sleep(200, undefined, { signal });
      };
      const files = messages.flatMap((message) => (message.type === "readFile" ? message.file : []));
      for (const some of inChunks(files, FILES_AT_ONCE)) {
        await awaitRoom();
        await serveFiles(dispatcher, subscriber, some, { transfers, awaitRoom });
      }
      for (const { requestId, request } of messages.filter((message) => message.type === "readPage")) {
        await awaitRoom();
        await servePage(dispatcher, subscriber, requestId, request);
      }
    };
    return [endpoint.receiveTask("delta", edits), endpoint.receiveTask("seeding", requests)];
  }

  #review(source: ProducerSource, onSchemaChange: () => void): Task {
    const { holding, config } = this;
    const restMs = holding.settings.ReviewIntervalSeconds * 1000;
    return {
      name: "Review the source's dictionary and values",
      restMs,
      async run({ signal, beat }) {
        const counts = [...(await countRouteValues(source))].sort(([, a], [, b]) => b - a);
        await holding.saveProgress((progress) =>
          Object.assign(progress, { routeValues: counts.slice(0, MAX_ROUTE_VALUES) }),
        );
        beat();
        await rest(restMs, signal);
        const latest = await ProducerSource.open(holding.contextFor(signal), config);
        if (digestOf(latest.definition) !== digestOf(source.definition)) onSchemaChange();
      },
    };
  }
}
