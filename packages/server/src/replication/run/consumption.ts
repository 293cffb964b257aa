import { once } from "node:events";
import {
  Applier,
  ArchiveTarget,
  additions,
  type Case,
  type Definition,
  type Delivery,
  digestOf,
  Follower,
  InstanceRecords,
  InstanceTarget,
  localFeeds,
  localSink,
  logOutcome,
  mapAll,
  type ToConsumer,
} from "@firn/engine";
import type { Transaction } from "../../state/sql.ts";
import type { Endpoint } from "../channel/endpoint.ts";
import { followSeedings, queueSeeding, wholeTablesOf } from "../seedings.ts";
import { editProgress, enterState, getSet, progressOf } from "../set.ts";
import { Links } from "../store/links.ts";
import { SetBrakes } from "./brakes.ts";
import { FeedTasks, followFeeds } from "./follow-feed.ts";
import type { Holding } from "./holding.ts";
import { Seeder } from "./seeder.ts";
import type { Group, Round, Task } from "./tasks.ts";
import { rest, Wakeup } from "./wakeup.ts";

export interface Terms {
  definition: Definition;
  version: number;
  generation: number;
  /** Without it, only dry runs run. */
  mayWrite: boolean;
}

type OnClose = Parameters<Group["open"]>[1];

const RETRY_REST_MS = 30_000;

/** Applies one definition to the target. It is made anew when that changes, and when the set is paused or resumed. */
export class Consumption {
  seeder!: Seeder;
  #applier!: Applier;
  #brakes!: SetBrakes;
  readonly #retries = new Wakeup();
  readonly #links: Links;

  constructor(
    private readonly holding: Holding,
    private readonly endpoint: Endpoint,
    private readonly terms: Terms,
  ) {
    this.#links = new Links(holding, endpoint, () => this.#retries.ring());
  }

  /** Has it look for new seedings, retries and decisions. */
  wake(): void {
    this.#retries.ring();
    this.seeder.wakeup.ring();
  }

  async deliver(deliveries: readonly Delivery[]): Promise<void> {
    await this.#applier.apply({ deliveries });
  }

  async open(signal: AbortSignal, onClose: OnClose, onSchemaChange: () => void): Promise<Task[]> {
    const { holding, endpoint } = this;
    const { definition, generation, mayWrite } = this.terms;
    const context = holding.contextFor(signal);
    const records = holding.step.job.archive ? null : await InstanceRecords.open(context);
    const target = records ? new InstanceTarget(records) : await this.#openArchive(signal, onClose);
    const set = await getSet(holding.state.db, holding.setId);
    const { losses, adopted, localSinceMs } = progressOf(set);
    const isChecked = adopted?.channelId === endpoint.id && adopted.version === this.terms.version;
    const warnings = await target.prepare(definition, mayWrite && (!isChecked || !records));

    const local = definition.mode === "BIDIRECTIONAL" ? records : null;
    const consumer = {
      context,
      definition,
      target,
      local,
      generation,
      memory: this.#links,
      transfers: endpoint.chunks,
    };
    this.#applier = new Applier(consumer, losses);
    this.#brakes = new SetBrakes(holding, this.#applier);
    this.seeder = new Seeder(holding, endpoint, this.#applier, this.#links, this.#brakes, mayWrite);
    const localTasks = local && mayWrite ? await this.#followTarget(local, localSinceMs) : [];
    await holding.transaction((db) => this.#begin(db, [...definition.warnings, ...warnings]));
    if (!mayWrite) return [this.seeder.task];

    const restMs = holding.settings.ReviewIntervalSeconds * 1000;
    const review = async ({ signal }: Round) => {
      await rest(restMs, signal);
      const latest = await new InstanceTarget(await InstanceRecords.open(context)).prepare(definition, false);
      if (digestOf(latest) !== digestOf(warnings)) onSchemaChange();
    };
    return [
      endpoint.receiveTask<ToConsumer["delta"]>("delta", (messages) => this.#applyDeltas(messages, signal)),
      this.seeder.task,
      {
        name: "Retry records, and act on decisions",
        restMs: RETRY_REST_MS,
        run: (round) => this.#retry(round),
      },
      ...localTasks,
      ...(records ? [{ name: "Review the target's dictionary", restMs, run: review }] : []),
    ];
  }

  /** Keeps the archive open until the group closes. */
  #openArchive(signal: AbortSignal, onClose: OnClose): Promise<ArchiveTarget> {
    const { settings, log, withArchive } = this.holding.step;
    return new Promise((resolve, reject) => {
      const closed = new Promise<void>(onClose);
      withArchive(async ({ archive }) => {
        resolve(new ArchiveTarget({ archive, settings, log, signal }));
        await closed;
      }).catch(reject);
    });
  }

  /** Queues the seeding of whatever is new to this consumer, and enters the state that follows. */
  async #begin(db: Transaction, warnings: string[]): Promise<void> {
    const { setId } = this.holding;
    const { definition, version, mayWrite } = this.terms;
    const set = await db.replicationSet.update({ where: { id: setId }, data: { warnings } });
    const { adopted, wantsDryRun } = progressOf(set);
    const isStarting = set.state === "ACTIVATION_REQUESTED";
    if (wantsDryRun && isStarting) {
      await queueSeeding(
        db,
        setId,
        { purpose: "MANUAL", isDryRun: true, scopes: wholeTablesOf(definition) },
        "Asked for at activation.",
      );
      await enterState(db, set, "PAUSED", "It writes nothing until it is resumed.");
    }
    if (!mayWrite) return;
    const before: Definition | null =
      adopted?.channelId === this.endpoint.id ? JSON.parse(set.definition ?? "null") : null;
    const scopes = additions(before, definition);
    const message = before ? "The producer's entries have changed." : "The set has been activated.";
    if (scopes.length > 0)
      await queueSeeding(db, setId, { purpose: before ? "ADDITION" : "INITIAL", scopes }, message);
    await db.replicationSet.update({
      where: { id: setId },
      data: { definition: JSON.stringify(definition) },
    });
    await editProgress(db, setId, (progress) =>
      Object.assign(progress, { adopted: { channelId: this.endpoint.id, version } }),
    );
    // What waited for the last channel, or the last entries, gets no answer.
    if (scopes.length > 0)
      await db.recordLink.updateMany({
        where: { setId, status: "WAITING", dueAtMs: null },
        data: { dueAtMs: 0 },
      });
    await followSeedings(db, set, isStarting);
  }

  async #followTarget(local: InstanceRecords, knownSinceMs: number | null): Promise<Task[]> {
    const { holding } = this;
    const sinceMs = knownSinceMs ?? Math.floor(local.context.client.instanceNowMs() / 1000) * 1000;
    await holding.saveProgress((progress) => Object.assign(progress, { localSinceMs: sinceMs }));
    const feeds = localFeeds(this.#applier, local).map((feed) => {
      const tasks = new FeedTasks(holding, feed);
      const sink = localSink(
        this.#applier,
        local,
        feed,
        sinceMs,
        () => this.#brakes.weigh(feed.family),
        tasks.noteChange,
      );
      return { tasks, follower: new Follower(local, feed, sink) };
    });
    return followFeeds(holding, feeds);
  }

  async #applyDeltas(messages: ToConsumer["delta"][], signal: AbortSignal): Promise<void> {
    const changes = messages.filter((message) => message.type === "changes");
    // Their definition is on its way, and ends this consumption.
    if (changes.some(({ definitionVersion }) => definitionVersion > this.terms.version) && !signal.aborted)
      await once(signal, "abort");
    signal.throwIfAborted();
    const occasion = {
      news: changes.flatMap(({ news }) => news),
      answers: changes.flatMap(({ answers }) => answers),
      deliveries: changes.flatMap(({ deliveries = [] }) => deliveries),
    };
    if (changes.length > 0) this.#logOutcome("Applied", await this.#applier.apply(occasion));
    const ended = messages.flatMap((message) => (message.type === "roundEnd" ? message.family : []));
    await mapAll(new Set(ended), (family) => this.#brakes.weigh(family));
  }

  async #retry({ signal, beat }: Round): Promise<void> {
    const { holding } = this;
    const { db } = holding.state;
    const { setId } = holding;
    await this.#brakes.actOnDecisions();
    const unsettled = { status: { in: ["WAITING", "FAILED"] } };
    const decided = await db.conflict.findMany({
      where: { setId, closedAt: null, winner: { not: null } },
      take: 500,
    });
    const due = await this.#links.keysWhere({ ...unsettled, dueAtMs: { lte: holding.timeMs() } });
    if (due.length + decided.length > 0)
      this.#logOutcome("Tried again", await this.#applier.apply({ keys: [...due, ...decided] }));
    for (const family of new Set([...due, ...decided].map((key) => key.family)))
      await this.#brakes.weigh(family);
    beat();

    const { _min: next } = await db.recordLink.aggregate({
      where: { setId, ...unsettled },
      _min: { dueAtMs: true },
    });
    const restMs = decided.length > 0 ? 1000 : RETRY_REST_MS;
    await this.#retries.wait(Math.min(restMs, (next.dueAtMs ?? Infinity) - holding.timeMs() + 5), signal);
  }

  #logOutcome(deed: string, cases: readonly Case[]): void {
    logOutcome(this.#applier.consumer.context, deed, cases);
  }
}
