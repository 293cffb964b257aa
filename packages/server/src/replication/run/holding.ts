import {
  groupBy,
  type InstanceContext,
  type LogLevel,
  Problem,
  type ReplicationContext,
  type Settings,
} from "@firn/engine";
import type { StepContext } from "../../jobs/program.ts";
import { type Explained, explanation } from "../../problem.ts";
import type { Services } from "../../services.ts";
import type { ReplicationSet } from "../../state/models.ts";
import { type Transaction, writeRows } from "../../state/sql.ts";
import type { State } from "../../state/state.ts";
import type { Outbox } from "../channel/outbox.ts";
import { HALT_KEY } from "../life-cycle.ts";
import { editProgress, enterState, getSet, type Role, type SetProgress, stateOf } from "../set.ts";
import { isAlive } from "../set-state.ts";
import { RECORD_MODELS, type RecordModel, recordKeyOf } from "../store/ids.ts";
import { clearError, trackError } from "../tracker.ts";
import { Gathering } from "./gathering.ts";

/** The same error is counted at most this often. */
const TRACK_INTERVAL_MS = 10_000;

/** Messages to queue, with whatever they are about. */
export interface Writing {
  queued?: readonly { outbox: Outbox; contents: readonly Buffer[] }[];
  /** Each replaces the row with its key. */
  rows?: Partial<Record<RecordModel, readonly object[]>>;
  editProgress?: (progress: SetProgress) => void;
  alongside?: (db: Transaction) => Promise<unknown>;
}

/** A worker's hold on one set. */
export class Holding {
  readonly setId: string;
  readonly role: Role;
  readonly services: Services;
  readonly state: State;
  readonly settings: Settings;
  /** All writes take the set's lock, so those that would wait for it share one transaction. */
  readonly writes = new Gathering<Writing>((writings) => this.#write(writings));
  readonly #trackedAtMs = new Map<string, number>();

  private constructor(
    readonly step: StepContext,
    set: ReplicationSet,
    /** Firn's time at which `performance.now()` was 0. */
    private readonly clockOriginMs: number,
  ) {
    this.setId = set.id;
    this.role = set.role as Role;
    this.services = step.services;
    this.state = step.services.state;
    this.settings = step.settings;
  }

  static async take(step: StepContext): Promise<Holding> {
    const { state } = step.services;
    const [set] = await state.db.replicationSet.updateManyAndReturn({
      where: { jobId: step.job.id, fence: { lte: step.fence } },
      data: { fence: step.fence },
    });
    if (!set) throw leaseLost();
    // Versions and heartbeats are numbered by this clock, so it starts after all that earlier holders have seen.
    const nowMs = Math.max((await state.now()).getTime(), set.clockMs + 1);
    return new Holding(step, set, nowMs - performance.now());
  }

  readonly timeMs = (instant = performance.now()) => this.clockOriginMs + instant;

  /** It holds the set's lock, and commits only while no later worker has taken the set. */
  transaction<T>(work: (db: Transaction) => Promise<T>): Promise<T> {
    return this.state.db.$transaction(async (db) => {
      const held = await db.$executeRaw`
        UPDATE firn."ReplicationSet" SET "clockMs" = ${this.timeMs()}::float8
        WHERE id = ${this.setId} AND fence = ${this.step.fence}::float8`;
      if (held === 0) throw leaseLost();
      return work(db);
    });
  }

  saveProgress(edit: (progress: SetProgress) => void): Promise<void> {
    return this.writes.add({ editProgress: edit });
  }

  say(message: string, level: LogLevel = "info", table?: string): void {
    this.step.log({ level, phase: "replication", message, table });
  }

  /** Enters an error into the tracker and the log. */
  async track(key: string, problem: Explained): Promise<void> {
    if (this.timeMs() - (this.#trackedAtMs.get(key) ?? 0) < TRACK_INTERVAL_MS) return;
    this.#trackedAtMs.set(key, this.timeMs());
    this.say(explanation(problem), "warn");
    await trackError(this.state.db, this.setId, key, problem);
  }

  /** For an error that is only worth a record. */
  settle(key: string): Promise<void> {
    return clearError(this.state.db, this.setId, key);
  }

  async clear(key: string): Promise<void> {
    this.#trackedAtMs.delete(key);
    await this.settle(key);
  }

  /** For what only a person can mend. */
  halt(problem: Explained): Promise<void> {
    return this.transaction(async (db) => {
      const set = await getSet(db, this.setId);
      if (!isAlive(stateOf(set)) || set.state === "ERROR") return;
      await enterState(db, set, "ERROR", problem.message, problem);
      await trackError(db, this.setId, HALT_KEY, problem);
      this.say(`The set has halted. ${explanation(problem)}`, "error");
    });
  }

  contextFor(signal: AbortSignal): InstanceContext {
    const { client, log, settings } = this.step;
    const track: ReplicationContext["track"] = (code, table, message, remedy) =>
      this.track(`${code} ${table}`, { code, message, remedy });
    return { client, log, settings, signal, timeMs: this.timeMs, track };
  }

  async #write(writings: readonly Writing[]): Promise<void> {
    const byOutbox = groupBy(
      writings.flatMap(({ queued = [] }) => queued),
      ({ outbox }) => outbox,
    );
    await this.transaction(async (db) => {
      for (const model of RECORD_MODELS) {
        const key = recordKeyOf(model);
        const all = writings.flatMap(({ rows }) => rows?.[model] ?? []);
        const latest = new Map(all.map((row) => [key.map((name) => Reflect.get(row, name)).join(" "), row]));
        await writeRows(db, model, [...latest.values()], key);
      }
      const edits = writings.flatMap((writing) => writing.editProgress ?? []);
      if (edits.length > 0)
        await editProgress(db, this.setId, (progress) => {
          for (const edit of edits) edit(progress);
        });
      for (const { alongside } of writings) await alongside?.(db);
      for (const [outbox, some] of byOutbox)
        await outbox.add(
          db,
          some.flatMap(({ contents }) => contents),
        );
    });
    for (const outbox of byOutbox.keys()) outbox.wakeup.ring();
  }
}

function leaseLost(): Problem {
  return new Problem("LEASE_LOST", "Another worker has taken over this set.", "Nothing needs to be done.");
}
