import { setTimeout as sleep } from "node:timers/promises";
import type { LogLevel, Settings } from "@firn/engine";
import { isFlowing } from "../../replication/set-state.ts";
import { type Api, request } from "../api/api.ts";
import { SERVER_UNREACHABLE } from "../api/remote.ts";
import type { CommandContext } from "../context.ts";
import { Failure, isFailure } from "../failure.ts";
import { Follower } from "../job/follow.ts";
import type { Session } from "../job/session.ts";
import { ReplicationView } from "./display.ts";
import { REPLICATE_OPERATIONS as OPERATIONS, type Sets } from "./operations.ts";
import { readSets, removeSetsIfUnused, type SetIds } from "./sets.ts";
import { findHalt, hasReachedGoal, isCalledOff, Patience, type Run, seedingsOf } from "./standing.ts";
import { hasWorker, isRunning, pauseSets, startSets } from "./steering.ts";

export interface Wishes {
  settings: Partial<Settings>;
  logLevel: LogLevel;
  wantsComparison: boolean;
}

export type Ending = "GOAL" | "INTERRUPTED" | "CALLED_OFF";

/** The sets are looked at, not subscribed to, since their health also changes when nothing happens. */
const LOOK_INTERVAL_MS = { awaiting: 500, following: 2000 };

const isAttended = ({ producer, consumer }: Sets) =>
  [producer, consumer].every((set) => isRunning(set) && hasWorker(set));

/** Sees a pair of sets through one run of the command. It can go on over a new connection. */
export class Attendant {
  /** False while it only follows sets that another process runs. */
  #isInCharge = false;
  #isComparisonDue: boolean;
  readonly #view: ReplicationView;
  readonly #logs: Follower[];

  constructor(
    private readonly ids: SetIds,
    private readonly run: Run,
    atStart: Sets,
    private readonly wishes: Wishes,
    private readonly context: CommandContext,
    private readonly onAnswer: () => void,
  ) {
    this.#isComparisonDue = wishes.wantsComparison && run.goal !== "DRY_RUN";
    this.#view = new ReplicationView(run, context.output);
    this.#logs = [atStart.producer, atStart.consumer].map(
      ({ job }) => new Follower(job.id, job.logLength, wishes.logLevel, context.output),
    );
  }

  /** Leaves the sets paused if it has started them, however it ends. */
  async attend(session: Session): Promise<Ending> {
    const { api } = session;
    const ended = new AbortController();
    let ending: Ending;
    try {
      await this.#begin(session);
      this.onAnswer();
      // A look at the sets meets the same trouble as their logs.
      for (const log of this.#logs) log.follow(api, ended.signal).catch(() => {});
      ending = await this.#watch(session);
    } catch (error) {
      if (this.#isInCharge && !isFailure(error, SERVER_UNREACHABLE)) await pauseSets(api, this.ids);
      throw error;
    } finally {
      ended.abort();
      this.context.output.redraw("");
    }
    if (this.#isInCharge) await pauseSets(api, this.ids);
    return ending;
  }

  async #begin(session: Session): Promise<void> {
    const { api } = session;
    const { goal } = this.run;
    const id = this.ids.consumerId;
    const sets = await readSets(api, this.ids);
    // A dry run can only join a consumer that has its entries.
    const mayFollow = isAttended(sets) && (goal !== "DRY_RUN" || isFlowing(sets.consumer.state));
    if (!mayFollow) await this.#takeCharge(session, sets);
    else if (goal === "DRY_RUN") await request(api, OPERATIONS.startDryRun, { id });
    if (mayFollow && !this.#isInCharge)
      this.context.output.say("Another process is running it, and this command follows.");
    if (goal === "CATCH_UP") await request(api, OPERATIONS.retryPayloadErrors, { id });
  }

  async #takeCharge({ api, workOn }: Session, sets: Sets): Promise<void> {
    this.#isInCharge = true;
    await startSets(api, sets, this.wishes.settings, this.run.goal === "DRY_RUN");
    // Not before: a consumer that a killed command has left active would write during a dry run.
    await workOn?.(sets.producer.job.id);
  }

  async #watch(session: Session): Promise<Ending> {
    const { api } = session;
    const { run, ids } = this;
    const { interrupt } = this.context;
    const patience = new Patience(Date.now());
    while (!interrupt.aborted) {
      const sets = await readSets(api, ids);
      const halt = findHalt(run, sets);
      if (halt && this.#isInCharge) await removeSetsIfUnused(api, ids);
      if (halt) throw Failure.from(halt);
      if (isCalledOff(run, sets)) return "CALLED_OFF";
      this.#view.update(sets);
      if (run.goal !== "FOLLOW") patience.check(sets, Date.now());

      if (!this.#isInCharge && !isAttended(sets)) await this.#takeCharge(session, sets);
      else if (this.#isComparisonDue) await this.#compareOnceFlowing(api, sets);
      // One look reads its figures at different moments. A second one follows all of the first.
      else if (hasReachedGoal(run, sets) && hasReachedGoal(run, await readSets(api, ids))) return "GOAL";
      const isSteady =
        run.goal === "FOLLOW" && (sets.consumer.subscriptions[0].caughtUpTo ?? "") > run.startedAt;
      await sleep(LOOK_INTERVAL_MS[isSteady ? "following" : "awaiting"], undefined, {
        signal: interrupt,
      }).catch(() => {});
    }
    return "INTERRUPTED";
  }

  async #compareOnceFlowing(api: Api, { consumer }: Sets): Promise<void> {
    if (!isFlowing(consumer.state)) return;
    const comparesAnyway = seedingsOf(this.run, consumer).some(
      ({ purpose, createdAt }) => purpose === "INITIAL" && createdAt >= this.run.startedAt,
    );
    if (!comparesAnyway) await request(api, OPERATIONS.startComparison, { id: consumer.id });
    this.#isComparisonDue = false;
  }
}
