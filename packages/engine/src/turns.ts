// Decoding or converting a page keeps the thread for tens of milliseconds, and an answer of the API needs it
// again after each of its statements. So pages take turns, and stand back for somebody who is waiting.
import { setImmediate as nextLoop } from "node:timers/promises";

/** Enough for a quick answer, and little for a copy to lose to a slow one. */
const PRECEDENCE_MS = 150;
/** A page that has waited this long goes ahead, so that a stream of requests cannot stop a copy. */
const PAGE_PATIENCE_MS = 500;

const claims = new Set<Promise<void>>();
let lastTurn: Promise<void> = Promise.resolve();

/** Holds pages back until the returned function is called, or for a moment at most. */
export function claimPrecedence(): () => void {
  let release = () => {};
  const claim = new Promise<void>((resolve) => {
    const timer = setTimeout(() => release(), PRECEDENCE_MS);
    release = () => {
      clearTimeout(timer);
      claims.delete(claim);
      resolve();
    };
  });
  claims.add(claim);
  return release;
}

/** Resolves for one caller in each loop of the thread, so that all I/O is heard between two pages. */
export function awaitTurn(): Promise<void> {
  const askedAtMs = performance.now();
  lastTurn = lastTurn.then(async () => {
    await nextLoop();
    if (performance.now() - askedAtMs < PAGE_PATIENCE_MS) await Promise.all(claims);
  });
  return lastTurn;
}
