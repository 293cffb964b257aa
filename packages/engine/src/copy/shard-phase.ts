const NEXT_PHASES = {
  PENDING: ["COPYING", "SUPERSEDED"],
  COPYING: ["RECHECKING", "COMPLETE", "FAILED", "SUPERSEDED"],
  // The range came up short, or was read by offset: its ids are listed, and missing rows fetched.
  RECHECKING: ["COMPLETE", "FAILED", "SUPERSEDED"],
  COMPLETE: ["RECHECKING", "SUPERSEDED"],
  FAILED: ["PENDING", "SUPERSEDED"],
  // Another way of reading its class has taken over.
  SUPERSEDED: [],
} as const;

export type ShardPhase = keyof typeof NEXT_PHASES;
export const SHARD_PHASES = Object.keys(NEXT_PHASES) as ShardPhase[];

export function canEnterShardPhase(from: ShardPhase, to: ShardPhase): boolean {
  return from === to || (NEXT_PHASES[from] as readonly ShardPhase[]).includes(to);
}

/** Whether `copyShard` has work to do on a shard in this phase. */
export function isShardRunnable(phase: ShardPhase): boolean {
  return phase === "PENDING" || phase === "COPYING" || phase === "RECHECKING";
}
