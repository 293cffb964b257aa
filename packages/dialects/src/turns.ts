import type { Statements } from "./contract.ts";
import { DatabaseError } from "./errors.ts";
import type { Session } from "./session.ts";

/** Runs a callback's calls on its session one after another, and none once the callback has ended. */
export class Turns {
  /** The first call that failed, even if the callback caught it. */
  failure: { error: unknown } | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private isOver = false;

  take<T>(call: () => Promise<T>): Promise<T> {
    if (this.isOver) {
      return Promise.reject(new DatabaseError("other", "A statement came after its callback had ended."));
    }
    const result = this.last.then(call);
    this.last = result.catch((error) => {
      this.failure ??= { error };
    });
    return result;
  }

  /** Runs `work`, then waits for the calls that it left under way. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } finally {
      this.isOver = true;
      await this.last;
    }
  }
}

export const statementsInTurn = (session: Session, take: Turns["take"]): Statements => ({
  query: (statement) => take(() => session.query(statement)),
  execute: (statement) => take(() => session.execute(statement)),
});
