import { type Statements, sql, type Transaction } from "@firn/dialects";
import { ledger } from "../archive/ledger.ts";
import type { Pass } from "./context.ts";
import type { Shard } from "./shard.ts";
import { isShardRunnable, SHARD_PHASES } from "./shard-phase.ts";

const { checkpoints } = ledger;

export async function readShards(statements: Statements, pass: Pass): Promise<Shard[]> {
  return (await checkpoints.select(statements, checkpoints.where({ passId: pass.id }))).map(
    (row) => row.state,
  );
}

export async function readRunnableShards(statements: Statements, pass: Pass): Promise<Shard[]> {
  const runnable = sql.oneOf(checkpoints.column("phase"), SHARD_PHASES.filter(isShardRunnable));
  const rows = await checkpoints.select(
    statements,
    sql`${checkpoints.where({ passId: pass.id })} AND ${runnable}`,
  );
  return rows.map((row) => row.state);
}

export async function saveShard(statements: Statements, pass: Pass, state: Shard): Promise<void> {
  const where = checkpoints.where({ passId: pass.id, shard: state.number });
  await checkpoints.update(statements, { phase: state.phase, state }, where);
}

/** A number that another transaction took first makes this one start again. */
export function addShards(transaction: Transaction, pass: Pass, shards: readonly Shard[]): Promise<void> {
  const rows = shards.map((state) => ({
    passId: pass.id,
    shard: state.number,
    fence: 0,
    phase: state.phase,
    state,
  }));
  return checkpoints.insert(transaction, rows);
}

export function nextShardNumber(statements: Statements, pass: Pass): Promise<number> {
  return checkpoints.count(statements, checkpoints.where({ passId: pass.id }));
}
