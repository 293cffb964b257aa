import { setTimeout as sleep } from "node:timers/promises";
import { FirnProcess, type Variables } from "../support/firn.ts";

/** A lease lasts 15 s, and the others look for lapsed ones every 3 s. */
export const PAST_THE_LEASE_MS = 20_000;
/** Time for a worker that wakes to try whatever it was about to do. */
const WAKING_MS = 1000;

/** A `firn worker` process, and those that replace it. */
export class Worker {
  /** Unset while it is starting, frozen or dead. */
  pid: number | undefined;
  /** How its processes ended, where they should not have. */
  readonly accidents: string[] = [];
  #process: FirnProcess | undefined;

  constructor(private readonly variables: Variables) {}

  async start(): Promise<void> {
    const started = new FirnProcess(["worker", "--json"], this.variables);
    this.#process = started;
    this.pid = (await started.document()).data.worker.pid;
    void started.finished.then(({ status, stderr }) => {
      if (this.#process !== started) return;
      this.pid = undefined;
      this.accidents.push(
        `A worker ended by itself, with ${started.endedBy ?? `status ${status}`}:\n${stderr.slice(-2000)}`,
      );
    });
  }

  async stop(signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    const stopped = this.#process;
    [this.#process, this.pid] = [undefined, undefined];
    const { status, stderr } = (await stopped?.stop(signal)) ?? {};
    if (signal === "SIGTERM" && status !== 0)
      this.accidents.push(`A worker left on SIGTERM with status ${status}:\n${stderr?.slice(-2000)}`);
  }

  /** Stops the process until `meanwhile` is done. */
  async freeze(meanwhile: () => Promise<unknown>): Promise<void> {
    const { pid } = this;
    this.pid = undefined;
    this.#process?.signal("SIGSTOP");
    await meanwhile();
    this.#process?.signal("SIGCONT");
    await sleep(WAKING_MS);
    this.pid = pid;
  }
}
