import { setTimeout as sleep } from "node:timers/promises";
import { LANES, type Lane, sealMessage } from "@firn/engine";
import type { Round, Task } from "../run/tasks.ts";
import { announce } from "../set.ts";
import type { Endpoint } from "./endpoint.ts";
import { unpack } from "./inbox.ts";
import { pack } from "./outbox.ts";
import type { LaneStatus, Standing, Status } from "./status.ts";

export interface Speaker {
  /** Asked before each heartbeat. */
  standing(): Promise<Standing>;
  /** `before` is the last one heard. */
  onHeard(status: Status, before: Status | null): Promise<void> | void;
}

/** Progress brings heartbeats forward, but no closer than this. */
const SPACING_MS = { least: 500, most: 2000 };
/** Where they take long, as on a busy thread, they leave most of the time to the work that they report on. */
const REST_PER_HEARTBEAT = 10;
/** The same poll is dated a little differently by each heartbeat. */
const DATING_ERROR_MS = 150;
/** A side that is silent for this long is not reading either, so it is sent little. */
const SLOW_AFTER_MS = 600_000;
const SLOW_HEARTBEAT_MS = 60_000;

/** The metadata topics: acknowledgements, retry requests, keys and lag all travel in heartbeats. */
export class Heartbeats {
  #lastNumber = 0;
  #heardNumber: number;
  #heardAt: number | null = null;
  readonly #openedAt = performance.now();
  /** A consumer's: polls of the producer, with the last message that each has queued. */
  #marks: { sequence: number; polledAtMs: number }[] = [];
  readonly #hasGap = new Set<Lane>();

  constructor(
    private readonly endpoint: Endpoint,
    heardNumber: number,
    private readonly speaker: Speaker,
  ) {
    this.#heardNumber = heardNumber;
  }

  get silentMs(): number {
    return performance.now() - (this.#heardAt ?? this.#openedAt);
  }

  tasks(): Task[] {
    const { endpoint } = this;
    const reader = endpoint.openReader("metadata");
    const listen = async ({ signal }: Round) => {
      const opened = await endpoint.admit(
        "metadata",
        await reader.read(signal),
        (number) => number > this.#heardNumber,
      );
      const latest = opened.sort((a, b) => a.sequence - b.sequence).at(-1);
      if (latest) await this.#hear(latest.sequence, latest.keyId, await unpack(latest.content));
      await reader.commit();
    };
    return [
      {
        name: `Send heartbeats to ${endpoint.peerName}`,
        restMs: SLOW_HEARTBEAT_MS,
        run: (round) => this.#speak(round),
      },
      { name: `Hear the heartbeats of ${endpoint.peerName}`, run: listen },
    ];
  }

  async #speak({ signal, beat }: Round): Promise<void> {
    const { endpoint } = this;
    const { holding, keys, figures, heard, id } = endpoint;
    const startedAt = performance.now();
    await keys.load();
    this.#passMarks();
    const standing = await this.speaker.standing();
    const standingAt = performance.now();
    if (holding.role === "CONSUMER") await keys.offerIfDue(standing.wantsNewKey);
    for (const lane of LANES) await this.#noticeGap(lane);

    const heartbeatMs = holding.settings.HeartbeatSeconds * 1000;
    const select = { deltaQueued: true, seedingQueued: true };
    const lanes = await holding.transaction(async (db) => {
      const queued = await db.channel.findUniqueOrThrow({ where: { id }, select });
      const statusOf = (lane: Lane): LaneStatus => {
        const { appliedUpTo, retryId } = endpoint.inboxes[lane];
        return {
          queuedUpTo: queued[`${lane}Queued`],
          sentUpTo: endpoint.outboxes[lane].sentUpTo,
          appliedUpTo,
          retryId,
        };
      };
      const lanes = { delta: statusOf("delta"), seeding: statusOf("seeding") };
      const sum = (count: (lane: Lane) => number) =>
        LANES.reduce((total, lane) => total + Math.max(0, count(lane)), 0);
      figures.outgoing = standing.isLapsed
        ? 0
        : sum((lane) => lanes[lane].queuedUpTo - endpoint.outboxes[lane].appliedUpTo);
      figures.incoming = sum((lane) => (heard?.lanes[lane].queuedUpTo ?? 0) - lanes[lane].appliedUpTo);
      await db.channel.updateMany({ where: { id }, data: { figures: { ...figures } } });
      await announce(db, holding.setId, false);
      return lanes;
    });

    const now = performance.now();
    const number = Math.max(Math.floor(holding.timeMs(now)), this.#lastNumber + 1);
    this.#lastNumber = number;
    const echo = this.#heardAt === null ? null : { number: this.#heardNumber, heldMs: now - this.#heardAt };
    const dataAgeMs = standing.dataAgeMs === null ? null : standing.dataAgeMs + now - standingAt;
    const status: Status = { ...standing, dataAgeMs, heartbeatMs, echo, lanes, key: keys.half };
    const [topic, key] = [endpoint.topicOut("metadata"), keys.sending];
    if (key) await endpoint.transport.publish(topic, [sealMessage(key, topic, number, await pack(status))]);
    beat();
    const restMs = (performance.now() - startedAt) * REST_PER_HEARTBEAT;
    const spacingMs = Math.max(SPACING_MS.least, Math.min(restMs, SPACING_MS.most, heartbeatMs));
    await sleep(spacingMs, undefined, { signal });
    await endpoint.heartbeat.wait(
      (this.silentMs > SLOW_AFTER_MS ? SLOW_HEARTBEAT_MS : heartbeatMs) - spacingMs,
      signal,
    );
  }

  async #hear(number: number, keyId: string, status: Status): Promise<void> {
    const { endpoint } = this;
    const { holding, figures, keys, heard: before } = endpoint;
    const heardAt = performance.now();
    const nowMs = holding.timeMs(heardAt);
    const isBack = this.#heardAt === null || status.echo === null || this.silentMs > 3 * status.heartbeatMs;
    await keys.hear(keyId, status.key);
    await holding.transaction(async (db) => {
      for (const lane of LANES) {
        if (await endpoint.outboxes[lane].hear(db, status.lanes[lane]))
          holding.say(
            `${endpoint.peerName} has asked for the ${lane} messages after ${status.lanes[lane].appliedUpTo} again.`,
          );
      }
      await db.channel.updateMany({
        where: { id: endpoint.id },
        data: { heardNumber: number, heard: status as object },
      });
    });
    [this.#heardNumber, this.#heardAt, endpoint.heard] = [number, heardAt, status];

    figures.heardAtMs = Math.round(nowMs);
    if (status.echo) {
      // No later than it was really sent, whatever the two clocks say.
      const sentAtMs = status.echo.number + status.echo.heldMs;
      figures.roundTripMs = Math.max(0, Math.round(nowMs - sentAtMs));
      const polledAtMs = status.dataAgeMs === null ? null : Math.floor(sentAtMs - status.dataAgeMs);
      if (polledAtMs !== null && holding.role === "PRODUCER") figures.caughtUpAtMs = polledAtMs;
      else if (polledAtMs !== null)
        this.#marks = [...this.#marks.slice(0, 100), { sequence: status.lanes.delta.queuedUpTo, polledAtMs }];
    }
    await this.speaker.onHeard(status, before);
    const hasNewsForUs =
      status.key !== null ||
      status.wantsNewKey ||
      status.state !== before?.state ||
      status.approval !== before.approval;
    if (isBack || hasNewsForUs || this.#passMarks()) endpoint.heartbeat.ring();
  }

  /** Whether the consumer has caught up with another poll. */
  #passMarks(): boolean {
    const { figures, inboxes, holding } = this.endpoint;
    const before = figures.caughtUpAtMs ?? 0;
    const isPassed = ({ sequence }: { sequence: number }) => sequence <= inboxes.delta.appliedUpTo;
    for (const { polledAtMs } of this.#marks.filter(isPassed))
      figures.caughtUpAtMs = Math.max(figures.caughtUpAtMs ?? 0, polledAtMs);
    this.#marks = this.#marks.filter((mark) => !isPassed(mark));
    return holding.role === "CONSUMER" && (figures.caughtUpAtMs ?? 0) > before + DATING_ERROR_MS;
  }

  async #noticeGap(lane: Lane): Promise<void> {
    const { holding, inboxes, heard, figures, peerName, id } = this.endpoint;
    const inbox = inboxes[lane];
    const key = `gap ${lane} ${id}`;
    if (inbox.noticeGap(heard?.lanes[lane].sentUpTo ?? 0)) {
      figures.retryRequests++;
      this.#hasGap.add(lane);
      const message = `The ${lane} message ${inbox.appliedUpTo + 1} of ${peerName} is missing, and has been asked for again.`;
      await holding.track(key, {
        code: "SEQUENCE_GAP",
        message,
        remedy: "Nothing needs to be done, unless it stays unresolved.",
      });
    } else if (inbox.retryId === null && this.#hasGap.delete(lane)) await holding.clear(key);
  }
}
