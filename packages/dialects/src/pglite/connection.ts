import { Worker } from "node:worker_threads";
import type { Statement } from "../compile.ts";
import type { Connection, Result } from "../dialect.ts";
import { decodeResult, type TextResult } from "../postgres/results.ts";
import { politely } from "../timeouts.ts";
import type { Reply, Request } from "./messages.ts";

const CLOSE_TIMEOUT_MS = 30_000;

/** The thread in which PGlite runs. It fails with a `Failure`. */
export class WorkerConnection implements Connection {
  /** Resolves when the database is open. */
  readonly ready: Promise<unknown>;
  /** Resolves when the thread has let go of the database's files. */
  readonly exited: Promise<void>;
  private readonly worker: Worker;
  private pending: { resolve(result: TextResult): void; reject(failure: unknown): void } | undefined;
  private isOpen = false;

  constructor(directory: string, onLost: (error: unknown) => void) {
    this.worker = new Worker(new URL("./pglite-worker.js", import.meta.url), {
      workerData: directory,
      execArgv: [],
    });
    const lose = (error: unknown) => {
      this.isOpen = false;
      this.pending?.reject(error);
      onLost(error);
    };
    this.worker.on("message", (reply: Reply) => {
      const { pending } = this;
      this.pending = undefined;
      if ("result" in reply) pending?.resolve(reply.result);
      else pending?.reject(reply.failure);
    });
    this.worker.on("error", lose);
    this.exited = new Promise((resolve) => {
      this.worker.on("exit", () => resolve(lose(new Error("its thread ended"))));
    });
    this.ready = this.nextReply().then(() => {
      this.isOpen = true;
    });
  }

  async run(statement: Statement): Promise<Result> {
    return decodeResult(await this.ask(statement));
  }

  /** Only ending the thread stops a statement. The next start then recovers from the log. */
  async close(): Promise<void> {
    if (this.isOpen && !this.pending) await politely(this.ask("close"), CLOSE_TIMEOUT_MS);
    await this.worker.terminate();
  }

  private ask(request: Request): Promise<TextResult> {
    this.worker.postMessage(request);
    return this.nextReply();
  }

  private nextReply(): Promise<TextResult> {
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
    });
  }
}
