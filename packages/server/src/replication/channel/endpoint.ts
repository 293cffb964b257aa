import {
  LANES,
  type Lane,
  type Opened,
  openMessage,
  quantity,
  type Rejection,
  type Transport,
} from "@firn/engine";
import type { Channel } from "../../state/models.ts";
import type { Holding, Writing } from "../run/holding.ts";
import type { Task } from "../run/tasks.ts";
import { Wakeup } from "../run/wakeup.ts";
import { Chunks } from "./chunks.ts";
import { Inbox } from "./inbox.ts";
import { KeyRing } from "./key-ring.ts";
import { Outbox, packInChunks } from "./outbox.ts";
import { type Figures, figuresOf, heardOf, type Status } from "./status.ts";
import { topicOf } from "./topics.ts";

const REJECTIONS: Record<Rejection, [cause: string, remedy: string]> = {
  ALTERED: ["had been altered", "Find out who else can write to the topic. What was meant is sent again."],
  REPLAYED: [
    "had come before",
    "Nothing needs to be done after a restart or a retry request, which repeat messages.",
  ],
  UNKNOWN_KEY: ["came under an unknown key", "If it lasts, restart the consumer set."],
  EXPIRED_KEY: [
    "came under an expired key",
    "Nothing needs to be done: what is missing is sent again, under the current key.",
  ],
  UNKNOWN_VERSION: ["came in a newer format", "Upgrade Firn on this side too."],
};

const byLane = <Value>(make: (lane: Lane) => Value) =>
  Object.fromEntries(LANES.map((lane) => [lane, make(lane)])) as Record<Lane, Value>;

/** One side's end of a channel: reliable, ordered and sealed lanes over a transport that need be none of these. */
export class Endpoint {
  readonly id: string;
  readonly keys: KeyRing;
  readonly chunks: Chunks;
  readonly outboxes: Record<Lane, Outbox>;
  readonly inboxes: Record<Lane, Inbox>;
  readonly figures: Figures;
  /** Has a heartbeat go out early. */
  readonly heartbeat = new Wakeup();
  heard: Status | null;
  readonly #topicPrefix: string;
  readonly #readers: ReturnType<Transport["openReader"]>[] = [];

  constructor(
    readonly holding: Holding,
    readonly transport: Transport,
    channel: Channel,
    readonly peerName: string,
  ) {
    this.id = channel.id;
    this.#topicPrefix = channel.topicPrefix;
    this.heard = heardOf(channel);
    this.figures = figuresOf(channel);
    this.keys = new KeyRing(holding, channel.id);
    this.chunks = new Chunks(holding.state.db, channel.id, (lane, content) =>
      holding.writes.add({ queued: [{ outbox: this.outboxes[lane], contents: [content] }] }),
    );
    this.outboxes = byLane((lane) => new Outbox(holding, channel.id, lane, this.heard?.lanes[lane]));
    this.inboxes = byLane(
      (lane) =>
        new Inbox(channel[`${lane}Applied`], {
          reader: this.openReader(lane),
          chunks: this.chunks,
          admit: (texts, isNew) => this.admit(lane, texts, isNew),
          saveApplied: (sequence) => this.#saveApplied(lane, sequence),
        }),
    );
  }

  topicOut(kind: Lane | "metadata"): string {
    return topicOf(this.#topicPrefix, this.holding.role === "PRODUCER" ? "CONSUMER" : "PRODUCER", kind);
  }

  openReader(kind: Lane | "metadata") {
    const reader = this.transport.openReader(topicOf(this.#topicPrefix, this.holding.role, kind));
    this.#readers.push(reader);
    return reader;
  }

  async admit(
    kind: Lane | "metadata",
    texts: readonly string[],
    isNew: (sequence: number) => boolean,
  ): Promise<Opened[]> {
    const { holding, keys } = this;
    const topic = topicOf(this.#topicPrefix, holding.role, kind);
    const openAll = () => texts.map((text) => openMessage(keys.accepted, topic, text, holding.timeMs()));
    let results = openAll();
    // A key can be agreed through the API, in another process.
    if (results.includes("UNKNOWN_KEY")) results = await keys.load().then(openAll);

    const admitted = new Map<number, Opened>();
    for (const result of results) {
      if (typeof result !== "string" && isNew(result.sequence) && !admitted.has(result.sequence)) {
        admitted.set(result.sequence, result);
        continue;
      }
      const rejection = typeof result === "string" ? result : "REPLAYED";
      const [cause, remedy] = REJECTIONS[rejection];
      const key = `${rejection} ${this.id}`;
      this.figures.rejected++;
      await holding.track(key, {
        code: "MESSAGE_REJECTED",
        message: `A ${kind} message from ${this.peerName} ${cause}, and was rejected.`,
        remedy,
      });
      if (rejection === "REPLAYED" || rejection === "EXPIRED_KEY") await holding.settle(key);
    }
    return [...admitted.values()];
  }

  relayTasks(): Task[] {
    return LANES.map((lane) => ({
      name: `Send the ${lane} topic to ${this.peerName}`,
      run: ({ signal }) =>
        this.outboxes[lane].relay(this.transport, this.topicOut(lane), this.keys, signal, () => {
          this.figures.sentAtMs = Math.round(this.holding.timeMs());
        }),
    }));
  }

  receiveTask<Message extends { type: string }>(
    lane: Lane,
    handle: (messages: Message[], signal: AbortSignal) => Promise<void>,
  ): Task {
    const inbox = this.inboxes[lane];
    return {
      name: `Apply the ${lane} topic of ${this.peerName}`,
      run: async ({ signal }) => {
        const before = inbox.appliedUpTo;
        await inbox.receive<Message>(signal, (messages) => handle(messages, signal));
        const count = inbox.appliedUpTo - before;
        if (count === 0) return;
        this.holding.say(
          `Applied ${quantity(count, `${lane} message`)} of ${this.peerName}, up to ${inbox.appliedUpTo}.`,
          "debug",
        );
        this.heartbeat.ring();
      },
    };
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#readers.map((reader) => reader.close()));
  }

  async #saveApplied(lane: Lane, sequence: number): Promise<void> {
    const data = { [`${lane}Applied`]: sequence };
    await this.holding.writes.add({
      alongside: (db) => db.channel.updateMany({ where: { id: this.id }, data }),
    });
    this.figures.receivedAtMs = Math.round(this.holding.timeMs());
  }
}

export interface Posting {
  endpoint: Endpoint;
  lane: Lane;
  message: object;
}

/** Queues messages in one transaction with whatever they are about. */
export async function post(
  holding: Holding,
  postings: readonly Posting[],
  about: Omit<Writing, "queued"> = {},
) {
  const queued = await Promise.all(
    postings.map(async ({ endpoint, lane, message }) => ({
      outbox: endpoint.outboxes[lane],
      contents: await packInChunks(message),
    })),
  );
  await holding.writes.add({ ...about, queued });
}
