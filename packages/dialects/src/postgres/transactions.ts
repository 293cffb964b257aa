import { raw } from "../compile.ts";
import type { TransactionDialect } from "../dialect.ts";
import { DatabaseError } from "../errors.ts";
import { sql } from "../sql.ts";

const advisoryKey = (name: string) => sql`hashtextextended(${name}, 0)`;

export const TRANSACTIONS: TransactionDialect = {
  async begin(session, tag) {
    const label = tag ? `; SET LOCAL application_name = ${session.syntax.literal(tag)}` : "";
    await session.execute(raw(`BEGIN ISOLATION LEVEL READ COMMITTED${label}`));
  },

  async end(session, how) {
    await session.execute(raw(how));
  },

  async endTagged(session, tag) {
    await session.execute(sql`
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE datname = current_database() AND application_name = ${tag}`);
  },

  async setTimeouts(session, statementMs, lockMs) {
    await session.execute(sql`SET statement_timeout = ${statementMs}; SET lock_timeout = ${lockMs}`);
  },

  /** The session's lock timeout bounds the wait. */
  async lock(session, name) {
    try {
      await session.execute(sql`SELECT pg_advisory_lock(${advisoryKey(name)})`);
      return true;
    } catch (error) {
      if (!(error instanceof DatabaseError && error.kind === "timeout")) throw error;
      // The lock may have been granted just as the time ran out.
      await session.execute(sql`SELECT pg_advisory_unlock_all()`);
      return false;
    }
  },

  async unlock(session, name) {
    await session.execute(sql`SELECT pg_advisory_unlock(${advisoryKey(name)})`);
  },
};
