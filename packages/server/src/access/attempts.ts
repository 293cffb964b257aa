import { ServerProblem } from "../problem.ts";

const WINDOW_MS = 5 * 60_000;
const MAX_ATTEMPTS = 10;

/** Slows the guessing of passwords. An attempt counts from its start, so parallel ones count too. */
export class SignInAttempts {
  /** Oldest first. */
  readonly #windows = new Map<string, { endsAtMs: number; attempts: number }>();

  begin(key: string): void {
    const nowMs = Date.now();
    for (const [other, { endsAtMs }] of this.#windows) {
      if (endsAtMs > nowMs) break;
      this.#windows.delete(other);
    }
    const window = this.#windows.get(key) ?? { endsAtMs: nowMs + WINDOW_MS, attempts: 0 };
    this.#windows.set(key, window);
    if (++window.attempts <= MAX_ATTEMPTS) return;
    const remedy = `Try again in ${Math.ceil((window.endsAtMs - nowMs) / 60_000)} min.`;
    throw new ServerProblem("TOO_MANY_ATTEMPTS", "There were too many wrong passwords.", remedy);
  }

  succeed(key: string): void {
    this.#windows.delete(key);
  }
}
