import { once } from "node:events";
import { EXIT_STATUS } from "./exit-status.ts";
import { Failure } from "./failure.ts";

/** npm and other wrappers pass on the Ctrl-C that the terminal has already sent to this process. */
const ECHO_WINDOW_MS = 500;

/** Aborts at the first request to stop. A second one ends the process at once, which is as safe as kill -9. */
export function watchForInterrupt(): AbortSignal {
  const controller = new AbortController();
  let firstAtMs: number | undefined;
  const onSignal = () => {
    firstAtMs ??= Date.now();
    if (Date.now() - firstAtMs > ECHO_WINDOW_MS) process.exit(EXIT_STATUS.interrupted);
    controller.abort();
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  return controller.signal;
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}

/** Stops waiting at Ctrl-C, for work that has no signal of its own and is safe to leave. */
export function unlessInterrupted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const interruption = untilAborted(signal).then(() => {
    throw new Failure("INTERRUPTED", "Interrupted.", "Run the same command to go on.");
  });
  return Promise.race([work, interruption]);
}
