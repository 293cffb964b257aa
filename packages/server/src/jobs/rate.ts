import type { Job } from "../state/models.ts";

const SAMPLE_MS = 500;
/** How long the past takes to fade: pages arrive in bursts, and the rate should not jump with each. */
const MEMORY_MS = 8000;

interface Measured {
  rowsCopied: bigint;
  rowsPerSecond: number | null;
  rateRows: bigint;
  rateAt: Date | null;
}

/** Moves the rate of a job, table or shard towards what it has done since its last sample. */
export function measureRate(row: Measured, isMoving: boolean, now: Date): void {
  if (!isMoving) {
    row.rowsPerSecond = null;
    row.rateAt = null;
    return;
  }
  if (row.rateAt) {
    const elapsedMs = now.getTime() - row.rateAt.getTime();
    const gained = Math.max(0, Number(row.rowsCopied - row.rateRows));
    if (elapsedMs < SAMPLE_MS || (gained === 0 && row.rowsPerSecond === null)) return;
    const latest = (gained * 1000) / elapsedMs;
    const earlier = row.rowsPerSecond ?? latest;
    const rate = latest + (earlier - latest) * Math.exp(-elapsedMs / MEMORY_MS);
    row.rowsPerSecond = Math.floor(rate * 10) / 10;
  }
  row.rateAt = now;
  row.rateRows = row.rowsCopied;
}

export function secondsRemaining({ rowsRemaining, rowsPerSecond }: Job): number | null {
  return rowsPerSecond && rowsRemaining > 0n ? Math.ceil(Number(rowsRemaining) / rowsPerSecond) : null;
}
