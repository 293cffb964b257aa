import tarn from "tarn";
import type { Driver } from "./dialect.ts";
import { DatabaseError } from "./errors.ts";
import { Session } from "./session.ts";
import { IDLE_IN_POOL_MS } from "./timeouts.ts";

/** Lends sessions, one caller at a time. A session that has ended is replaced, so a restart heals itself. */
export class SessionPool {
  private readonly pool: tarn.Pool<Session>;
  private readonly lent = new Set<Session>();
  private closed: Promise<unknown> | undefined;

  constructor(driver: Driver) {
    this.pool = new tarn.Pool({
      ...driver.pool,
      create: () => Session.open(driver),
      validate: (session) => session.isUsable,
      destroy: (session) => session.close(),
      propagateCreateError: true,
      createTimeoutMillis: driver.connectTimeoutMs * 3,
      acquireTimeoutMillis: driver.statementTimeoutMs + driver.connectTimeoutMs * 3,
      destroyTimeoutMillis: driver.connectTimeoutMs,
      idleTimeoutMillis: IDLE_IN_POOL_MS,
    });
  }

  async use<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const session = await this.acquire();
    this.lent.add(session);
    try {
      if (this.closed) throw closedError();
      return await session.whileAlive(() => work(session));
    } finally {
      this.lent.delete(session);
      this.pool.release(session);
    }
  }

  endTagged(tag: string): void {
    for (const session of this.lent) {
      if (session.tag === tag)
        session.end(new DatabaseError("unreachable", "The transaction was taken over."));
    }
  }

  /** Work that is under way fails, and rolls back. */
  async close(): Promise<void> {
    for (const session of this.lent) session.end(closedError());
    this.closed ??= this.pool.destroy();
    await this.closed;
  }

  private async acquire(): Promise<Session> {
    if (this.closed) throw closedError();
    try {
      return await this.pool.acquire().promise;
    } catch (error) {
      if (error instanceof DatabaseError) throw error;
      if (this.closed) throw closedError();
      throw new DatabaseError(
        "timeout",
        "No connection to the database became free in time.",
        "Check the server's load, or raise pool_size in the database URL.",
      );
    }
  }
}

const closedError = () => new DatabaseError("unreachable", "The database has been closed.");
