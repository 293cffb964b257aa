import { setTimeout as sleep } from "node:timers/promises";
import { Chore } from "../chore.ts";
import { WITH_CONNECTIONS } from "../connections/open-archives.ts";
import { ACTIVE_STATES, isActive } from "../jobs/job-state.ts";
import type { Claim } from "../jobs/reports.ts";
import type { Services } from "../services.ts";
import { NOW_MS } from "../state/sql.ts";
import type { Lease } from "./lease.ts";
import { Runner } from "./runner.ts";

/** Among several workers, each waits this long for every unit that it holds, so the idlest comes first. */
const COURTESY_MS = { perUnit: 10, max: 100 };

interface Holding {
  claim: Claim;
  controller: AbortController;
  ended: Promise<void>;
}

/** A worker's time under one lease: it takes units from the queue, and drops those that are taken from it. */
export class Shift {
  readonly #holdings = new Set<Holding>();
  /** Jobs whose queues may hold work, in the order in which they get their turn. */
  readonly #promising = new Set<string>();
  readonly #runner: Runner;
  readonly #taking: Chore;
  readonly #checking: Chore;
  #jobIds: string[] = [];
  #hasPeers = false;
  #checks = 0;

  constructor(
    private readonly services: Services,
    readonly lease: Lease,
    private readonly maxUnits: number,
    onError: (error: unknown) => void,
  ) {
    this.#runner = new Runner(services, lease, onError);
    this.#taking = new Chore(() => this.#takeWork(), onError);
    this.#checking = new Chore(() => this.#dropRevoked(), onError);
    lease.signal.addEventListener("abort", () => this.#abortAll());
  }

  /** Says which jobs this worker may take units of. */
  assign(jobIds: string[], hasPeers: boolean): void {
    this.#jobIds = jobIds;
    this.#hasPeers = hasPeers;
    for (const jobId of jobIds) this.lookForWork(jobId);
  }

  lookForWork(jobId: string): void {
    if (!this.#jobIds.includes(jobId)) return;
    this.#promising.add(jobId);
    this.#taking.request();
  }

  checkHoldings(): void {
    this.#checks++;
    if (this.#holdings.size > 0) this.#checking.request();
  }

  reviewSlots(): void {
    this.#runner.gates.review();
  }

  /** Every committed page is a checkpoint, so stopping drops only the pages in flight. */
  async end(): Promise<void> {
    this.#jobIds = [];
    this.#promising.clear();
    await this.#taking.stop();
    await this.#checking.stop();
    this.#abortAll();
    await Promise.all([...this.#holdings].map((holding) => holding.ended));
    await this.#runner.stop();
  }

  #abortAll(): void {
    for (const { controller } of this.#holdings) controller.abort();
  }

  async #takeWork(): Promise<void> {
    const [jobId] = this.#promising;
    const room = this.maxUnits - this.#holdings.size;
    if (jobId === undefined || room <= 0 || this.lease.signal.aborted) return;
    if (this.#hasPeers) await sleep(Math.min(this.#holdings.size * COURTESY_MS.perUnit, COURTESY_MS.max));

    this.#promising.delete(jobId);
    const most = this.#hasPeers || this.#promising.size > 0 ? 1 : room;
    const unitIds = await this.services.state.queue.take(jobId, most);
    if (unitIds.length > 0) {
      await this.#start(jobId, unitIds).catch((error) => {
        this.lease.forfeit();
        throw error;
      });
    }
    if (unitIds.length === most) this.lookForWork(jobId);
    if (this.#promising.size > 0) this.#taking.request();
  }

  async #start(jobId: string, unitIds: string[]): Promise<void> {
    const { db } = this.services.state;
    const { workerId } = this.lease;
    const checksBefore = this.#checks;
    const claimed = await db.$queryRaw<{ id: string }[]>`
      UPDATE firn."WorkUnit" SET "workerId" = ${workerId}, fence = ${NOW_MS}
      WHERE id = ANY(string_to_array(${unitIds.join()}, ',')) AND "workerId" IS NULL
      RETURNING id`;
    const units = await db.workUnit.findMany({
      where: { id: { in: claimed.map((unit) => unit.id) }, workerId },
      include: { table: true, job: { include: WITH_CONNECTIONS } },
    });
    for (const unit of units) {
      const claim = { unitId: unit.id, jobId, fence: Number(unit.fence) };
      const controller = new AbortController();
      if (!isActive(unit.job.state) || this.lease.signal.aborted) controller.abort();
      const ended = this.#runner.run(claim, unit, controller.signal).finally(() => {
        this.#holdings.delete(holding);
        if (this.#promising.size > 0) this.#taking.request();
      });
      const holding = { claim, controller, ended };
      this.#holdings.add(holding);
    }
    // A pause that came while these were being claimed has not seen them.
    if (this.#checks !== checksBefore) this.checkHoldings();
  }

  async #dropRevoked(): Promise<void> {
    const holdings = [...this.#holdings];
    const kept = await this.services.state.db.workUnit.findMany({
      where: { workerId: this.lease.workerId, job: { state: { in: ACTIVE_STATES } } },
    });
    for (const { claim, controller } of holdings) {
      if (!kept.some((unit) => unit.id === claim.unitId && Number(unit.fence) === claim.fence))
        controller.abort();
    }
  }
}
