import { raw } from "../compile.ts";
import type { TransactionDialect } from "../dialect.ts";
import type { DatabaseError } from "../errors.ts";
import { sql } from "../sql.ts";
import { literal } from "./syntax.ts";

/**
 * A statement with parameters runs as a procedure, which must leave the transaction count as it found it,
 * and whose settings end with it. So these have none.
 */
export const TRANSACTIONS: TransactionDialect = {
  async begin(session, tag) {
    const label = tag ? `; EXEC sp_getapplock @Resource = ${literal(tag)}, @LockMode = 'Shared'` : "";
    await session.execute(raw(`BEGIN TRANSACTION${label}`));
  },

  async end(session, how) {
    await session.execute(
      how === "COMMIT" ? sql`COMMIT TRANSACTION` : sql`IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION`,
    );
  },

  /** Finding and ending a session takes server privileges, which are needed only when there is one to end. */
  async endTagged(session, tag) {
    const { isFree } = await session.queryOne<"isFree">(
      sql`SELECT APPLOCK_TEST('public', CAST(${tag} AS nvarchar(255)), 'Exclusive', 'Session') AS isFree`,
    );
    if (isFree === "1") return;
    const holders = await session.query<{ id: string }>(sql`
      SELECT DISTINCT request_session_id AS id FROM sys.dm_tran_locks
      WHERE resource_type = 'APPLICATION' AND resource_database_id = DB_ID()
        AND CHARINDEX(${tag}, resource_description) > 0`);
    for (const { id } of holders) {
      await session.execute(sql`KILL ${Number(id)}`).catch((error: DatabaseError) => {
        const hasLeft = error.message.includes("error 6106");
        if (!hasLeft) throw error;
      });
    }
  },

  /** The server has no limit for a statement. The session's deadline is the limit. */
  async setTimeouts(session, _statementMs, lockMs) {
    await session.execute(sql`SET LOCK_TIMEOUT ${lockMs}`);
  },

  async lock(session, name, timeoutMs) {
    const { status } = await session.queryOne<"status">(sql`
      DECLARE @status int;
      EXEC @status = sp_getapplock @Resource = ${name}, @LockMode = 'Exclusive', @LockOwner = 'Session',
        @LockTimeout = ${timeoutMs};
      SELECT @status AS status`);
    return Number(status) >= 0;
  },

  async unlock(session, name) {
    await session.execute(sql`EXEC sp_releaseapplock @Resource = ${name}, @LockOwner = 'Session'`);
  },
};
