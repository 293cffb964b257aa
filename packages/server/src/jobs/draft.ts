import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { isTableFinished, type LogLine, type LogPhase } from "@firn/engine";
import { type Explained, notFound } from "../problem.ts";
import type {
  Job,
  JobState,
  JobTable,
  LogEntry,
  Prisma,
  Shard,
  Subject,
  Transition,
  Worker,
  WorkUnit,
} from "../state/models.ts";
import { NOW_MS, type Transaction, updateRow, writeRows } from "../state/sql.ts";
import { hasEnded } from "./job-state.ts";
import { toSnapshot } from "./snapshot.ts";
import { Tracked } from "./tracked.ts";

export type JobLogLine = Omit<LogLine, "phase"> & { phase: LogPhase | "job"; at?: Date };

export interface StepOptions {
  subject?: string;
  notBefore?: Date;
  tableId?: string;
  shardNumber?: number;
}

const IN_TURN: Prisma.JobTableOrderByWithRelationInput[] = [{ stage: "asc" }, { position: "asc" }];

/** One change to a job, made in memory under the job's row lock and then saved at once. */
export class JobDraft {
  readonly job: Job;
  /** All of the job's. */
  readonly units = new Tracked<WorkUnit>();
  /** Those that had work units, and any loaded since. */
  readonly tables = new Tracked<JobTable>();
  /** Those of the tables that had work units, and any loaded since. */
  readonly shards = new Tracked<Shard>();
  readonly logEntries: LogEntry[] = [];
  /** Set by a resume, retry or restart, after which every table waits for its turn anew. */
  isReactivated = false;
  readonly #transitions: Transition[] = [];
  readonly #endedUnitIds = new Set<string>();
  readonly #revision: number;

  private constructor(
    readonly transaction: Transaction,
    readonly jobAsLoaded: Job,
    readonly liveWorkers: Worker[],
    readonly now: Date,
  ) {
    this.job = { ...jobAsLoaded };
    this.#revision = jobAsLoaded.revision + 1;
  }

  static async open(transaction: Transaction, jobId: string): Promise<JobDraft> {
    const [locked] = await transaction.$queryRaw<{ nowMs: number }[]>`
      SELECT ${NOW_MS} AS "nowMs" FROM firn."Job" WHERE id = ${jobId} FOR NO KEY UPDATE`;
    if (!locked) throw notFound("job", jobId);
    const now = new Date(locked.nowMs);
    const include = { units: true };
    const { units, ...job } = await transaction.job.findUniqueOrThrow({ where: { id: jobId }, include });
    // Read after the units, so that a worker that has just claimed one is known.
    const workers = await transaction.worker.findMany({ where: { leaseExpiresAt: { gt: now } } });

    const draft = new JobDraft(transaction, job, workers, now);
    draft.units.load(units);
    const tableIds = units.flatMap((unit) => unit.tableId ?? []);
    if (tableIds.length > 0) {
      await draft.loadTables({ id: { in: tableIds } });
      await draft.loadShards({ tableId: { in: tableIds } });
    }
    return draft;
  }

  async loadTables(where: Prisma.JobTableWhereInput, take?: number): Promise<JobTable[]> {
    const query = { where: { ...where, jobId: this.job.id }, orderBy: IN_TURN, take };
    const rows = await this.transaction.jobTable.findMany(query);
    this.tables.load(rows);
    return rows.flatMap((row) => this.tables.get(row.id) ?? []);
  }

  async loadShards(where: Prisma.ShardWhereInput): Promise<void> {
    this.shards.load(await this.transaction.shard.findMany({ where: { ...where, jobId: this.job.id } }));
  }

  /** The tables that had work before this change, unless it has sent them all back into line. */
  get startedTables(): JobTable[] {
    const ids = new Set(this.isReactivated ? [] : this.units.asLoaded.map((unit) => unit.tableId));
    return this.tables.all.filter((table) => ids.has(table.id));
  }

  /** Whether a step has been removed whose worker has not said that it is over. */
  get hasRevokedWork(): boolean {
    return this.units.asLoaded.some(
      ({ id, workerId }) => workerId !== null && !this.units.get(id) && !this.#endedUnitIds.has(id),
    );
  }

  endStep({ id }: WorkUnit): void {
    this.#endedUnitIds.add(id);
    this.units.remove((unit) => unit.id === id);
  }

  unitsOf(table: JobTable): WorkUnit[] {
    return this.units.all.filter((unit) => unit.tableId === table.id);
  }

  shardsOf(table: JobTable): Shard[] {
    return this.shards.all.filter((shard) => shard.tableId === table.id).sort((a, b) => a.number - b.number);
  }

  /** Whether the job has this step, due or under way: for any subject, or for this one. */
  hasStep(step: string, subject?: string): boolean {
    return this.units.all.some((unit) => unit.step === step && (subject ?? unit.subject) === unit.subject);
  }

  addStep(step: string, { subject, notBefore, tableId, shardNumber }: StepOptions = {}): void {
    this.units.add({
      id: randomUUID(),
      jobId: this.job.id,
      step,
      subject: subject ?? null,
      tableId: tableId ?? null,
      shardNumber: shardNumber ?? null,
      notBefore: notBefore ?? this.now,
      interruptions: 0,
      workerId: null,
      fence: null,
    });
  }

  log({ at, level, phase, message, table, shard, node }: JobLogLine): void {
    const about = { table: table ?? null, shard: shard ?? null, node: node ?? null };
    const number = ++this.job.logLength;
    this.logEntries.push({ jobId: this.job.id, number, at: at ?? this.now, level, phase, message, ...about });
  }

  enterState(state: JobState): void {
    if (state === this.job.state) return;
    this.#recordLeaving("JOB", this.job);
    this.job.state = state;
    this.job.finishedAt = hasEnded(state) ? this.now : null;
  }

  enterTablePhase(table: JobTable, phase: JobTable["phase"]): void {
    if (phase === table.phase) return;
    this.#recordLeaving("TABLE", table);
    table.phase = phase;
    table.finishedAt = isTableFinished(phase) ? this.now : null;
  }

  enterShardPhase(shard: Shard, phase: Shard["phase"]): void {
    if (phase === shard.phase) return;
    this.#recordLeaving("SHARD", shard);
    shard.phase = phase;
  }

  setProblem(problem: Explained | null): void {
    this.job.errorCode = problem?.code ?? null;
    this.job.errorMessage = problem?.message ?? null;
    this.job.errorRemedy = problem?.remedy ?? null;
  }

  /** Tells subscribers of a change that was written through `transaction` alone. Returns the new revision. */
  touch(): number {
    this.job.revision = this.#revision;
    return this.#revision;
  }

  /** Resolves to whether there was anything to save. */
  async save(): Promise<boolean> {
    const { transaction, job } = this;
    const [units, tables, shards] = [this.units.changed, this.tables.changed, this.shards.changed];
    const [unitIds, tableIds, shardIds] = [
      this.units.removedIds,
      this.tables.removedIds,
      this.shards.removedIds,
    ];
    const isSame = [units, tables, shards, unitIds, tableIds, shardIds].every((list) => list.length === 0);
    if (isSame && isDeepStrictEqual(job, this.jobAsLoaded)) return false;

    for (const row of [job, ...tables, ...shards]) row.revision = this.#revision;
    if (unitIds.length > 0) await transaction.workUnit.deleteMany({ where: { id: { in: unitIds } } });
    if (shardIds.length > 0) await transaction.shard.deleteMany({ where: { id: { in: shardIds } } });
    if (tableIds.length > 0) await transaction.jobTable.deleteMany({ where: { id: { in: tableIds } } });
    // The selection may name thousands of tables, and hardly ever changes.
    const { selection, selectedTables: _, ...rest } = job;
    await updateRow(transaction, "Job", selection === this.jobAsLoaded.selection ? rest : job);
    await writeRows(transaction, "JobTable", tables);
    await writeRows(transaction, "Shard", shards);
    await writeRows(transaction, "WorkUnit", units);
    await writeRows(transaction, "LogEntry", this.logEntries);
    await writeRows(transaction, "Transition", this.#transitions);
    return true;
  }

  #recordLeaving(subject: Subject, row: { revision: number }): void {
    this.#transitions.push({
      jobId: this.job.id,
      revision: this.#revision,
      position: this.#transitions.length,
      subject,
      snapshot: toSnapshot(row),
      createdAt: this.now,
    });
    row.revision = this.#revision;
  }
}
