/** One worker's wish for request slots on one job. */
export interface Demand {
  workerId: string;
  jobId: string;
  origin: string;
  units: number;
  limits: { worker: number; job: number; origin: number };
}

/** How many more slots a demand may have, while all demands hold these. */
export function headroom(demand: Demand, held: ReadonlyMap<Demand, number>): number {
  const used = { worker: 0, job: 0, origin: 0 };
  for (const [other, slots] of held) {
    if (other.workerId === demand.workerId) used.worker += slots;
    if (other.jobId === demand.jobId) used.job += slots;
    if (other.origin === demand.origin) used.origin += slots;
  }
  const { limits } = demand;
  return Math.min(limits.worker - used.worker, limits.job - used.job, limits.origin - used.origin);
}

/**
 * Deals out slots in turn: first one for each unit of work, then whatever is left. Every worker
 * comes to the same result. `turn` moves the first seat, so that nobody goes without for long.
 */
export function allocate(demands: readonly Demand[], turn: number): Map<Demand, number> {
  const first = turn % Math.max(1, demands.length);
  const seats = [...demands.slice(first), ...demands.slice(0, first)];
  const shares = new Map(seats.map((demand) => [demand, 0]));
  for (const isForUnits of [true, false]) {
    for (let hasDealt = true; hasDealt; ) {
      hasDealt = false;
      for (const [demand, slots] of shares) {
        if ((isForUnits && slots >= demand.units) || headroom(demand, shares) <= 0) continue;
        shares.set(demand, slots + 1);
        hasDealt = true;
      }
    }
  }
  return shares;
}
