import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** An abort rejects it with the signal's own reason, which Node's timers would wrap. */
export async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  if (ms > 0) await sleep(Math.ceil(ms), undefined, { signal }).catch(() => signal?.throwIfAborted());
}

/** Stops waiting for something that cannot itself be stopped. */
export function untilAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort, { once: true });
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** `work` gets a signal that also aborts after `ms`. Unlike `AbortSignal.any`, it leaves nothing on a long-lived one. */
export async function withDeadline<T>(
  ms: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const abort = () => controller.abort(signal.reason);
  const timer = setTimeout(abort, ms);
  signal.addEventListener("abort", abort);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}
