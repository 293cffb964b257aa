import { LOG_LEVELS, type LogLevel } from "@firn/engine";
import { type Api, resultOf } from "../api/api.ts";
import { untilAborted } from "../interrupt.ts";
import { formatLogRecord, type LogRecord } from "../log-lines.ts";
import type { Output } from "../output.ts";
import { type Job, type JobTable, OPERATIONS } from "./operations.ts";
import { Progress } from "./progress.ts";

type LogEntry = LogRecord & { number: number; phase: string };

/** Shows one job until it stops. It can go on over a new connection without repeating a line of the log. */
export class Follower {
  constructor(
    private readonly jobId: string,
    private lastLogNumber: number,
    private readonly logLevel: LogLevel,
    private readonly output: Output,
  ) {}

  /** Resolves when the job has ended or is paused, or at Ctrl-C. */
  async follow(api: Api, interrupt: AbortSignal): Promise<void> {
    const progress = new Progress(this.output);
    const paused = new AbortController();
    let isWatching = true;
    const watch = async <Value>(query: string, onValue: (value: Value) => void, variables = {}) => {
      for await (const result of api.subscribe({ query, variables: { id: this.jobId, ...variables } })) {
        if (!isWatching) return;
        onValue(resultOf<Value>(result));
      }
    };
    const ended = Promise.all([
      watch<Job>(OPERATIONS.jobProgress, (job) => {
        progress.updateJob(job);
        if (job.state === "PAUSED") paused.abort();
      }),
      watch<JobTable[]>(OPERATIONS.tableProgress, (tables) => {
        for (const table of tables) progress.updateTable(table);
      }),
      watch<LogEntry[]>(OPERATIONS.jobLog, (entries) => this.#print(entries), { after: this.lastLogNumber }),
    ]);
    try {
      await Promise.race([ended, untilAborted(paused.signal), untilAborted(interrupt)]);
    } finally {
      isWatching = false;
      progress.stop();
    }
  }

  #print(entries: LogEntry[]): void {
    for (const entry of entries) {
      this.lastLogNumber = entry.number;
      const level = entry.level.toLowerCase() as LogLevel;
      // The error that ends the job is the command's last message, and once is enough.
      const endsJob = entry.phase === "JOB" && level === "error";
      if (endsJob || LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(this.logLevel)) continue;
      this.output.warn(formatLogRecord({ ...entry, phase: entry.phase.toLowerCase() }));
    }
  }
}
