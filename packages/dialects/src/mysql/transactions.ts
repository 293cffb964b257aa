import { raw } from "../compile.ts";
import type { TransactionDialect } from "../dialect.ts";
import { DatabaseError } from "../errors.ts";
import type { Session } from "../session.ts";
import { sql } from "../sql.ts";
import type { Server } from "./server.ts";

/** A tag is a named lock. Those have a single holder, so transactions that share a tag each take a slot. */
const TAG_SLOTS = 64;
const slotsOf = (tag: string) => Array.from({ length: TAG_SLOTS }, (_, slot) => `${tag}.${slot}`);

const seconds = (ms: number) => Math.ceil(ms / 1000);

export function mysqlTransactions({ isMariaDb }: Server): TransactionDialect {
  const heldSlots = new WeakMap<Session, string>();
  return {
    async begin(session, tag) {
      if (tag) heldSlots.set(session, await takeSlot(session, tag));
      await session.execute(sql`START TRANSACTION`);
    },

    async end(session, how) {
      await session.execute(raw(how));
      const slot = heldSlots.get(session);
      if (slot) await unlock(session, slot);
      heldSlots.delete(session);
    },

    async endTagged(session, tag) {
      const lookups = slotsOf(tag).map((slot) => sql`IS_USED_LOCK(${slot})`);
      const { ids } = await session.queryOne<"ids">(sql`SELECT CONCAT_WS(',', ${sql.join(lookups)}) AS ids`);
      for (const id of ids.split(",").filter(Boolean)) {
        await session.execute(sql`KILL ${Number(id)}`).catch((error: DatabaseError) => {
          const hasLeft = error.message.includes("error 1094");
          if (!hasLeft) throw error;
        });
      }
    },

    async setTimeouts(session, statementMs, lockMs) {
      // MySQL's own limit covers only SELECT. The session's deadline covers the rest.
      const statement = isMariaDb
        ? sql`max_statement_time = ${statementMs / 1000}`
        : sql`max_execution_time = ${statementMs}`;
      await session.execute(
        sql`SET ${statement}, innodb_lock_wait_timeout = ${seconds(lockMs)}, lock_wait_timeout = ${seconds(lockMs)}`,
      );
    },

    async lock(session, name, timeoutMs) {
      return tryLock(session, name, seconds(timeoutMs)).catch(async (error: DatabaseError) => {
        if (error.kind !== "timeout") throw error;
        await unlock(session, name);
        return false;
      });
    },

    unlock,
  };
}

async function takeSlot(session: Session, tag: string): Promise<string> {
  for (const slot of slotsOf(tag)) if (await tryLock(session, slot, 0)) return slot;
  throw new DatabaseError("conflict", `More than ${TAG_SLOTS} transactions have the same tag.`);
}

async function tryLock(session: Session, name: string, waitSeconds: number): Promise<boolean> {
  return (await session.queryOne<"got">(sql`SELECT GET_LOCK(${name}, ${waitSeconds}) AS got`)).got === "1";
}

async function unlock(session: Session, name: string): Promise<void> {
  await session.execute(sql`DO RELEASE_LOCK(${name})`);
}
