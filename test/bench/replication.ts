import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Change, type Instance, type Simulator, startChanges, startSimulator } from "@firn/simulator";
import { createDatabase } from "../support/databases.ts";
import { FirnProcess, startFirnServer } from "../support/firn.ts";
import { contentOf } from "../support/replicas.ts";
import { type Bench, type Benchmark, describeRuns, median, percentile } from "./benchmark.ts";
import { busyInstance } from "./busy-instance.ts";

const TABLES = Array.from({ length: 5 }, (_, index) => `u_busy_${index}`);
const OWN_FIELDS = busyInstance(["u_busy"], 0)
  .fields("u_busy")
  .filter(({ name }) => name.startsWith("u_"));
const ROWS_PER_TABLE = 2000;
const CHANGES_PER_SECOND = 500;
const BUSY_SECONDS = 60;
const LOOK_INTERVAL_MS = 200;
/** A change can arrive without a write, as when a record has come and gone. */
const LOOKS_PER_FULL_LOOK = 10;
const PATIENCE_MS = 180_000;
const SETTINGS = {
  ServiceNowMirror__Sync__PollIntervalSeconds: "1",
  ServiceNowMirror__Sync__QuietPollIntervalSeconds: "1",
};

/** Undefined for a record that is not there. */
function valuesOf(instance: Instance, { table, id }: Change): string | undefined {
  const values = instance.findRow(table, id)?.values;
  return (
    values &&
    OWN_FIELDS.map(({ name, type }) => values[name] || (type === "boolean" ? "false" : "")).join("\n")
  );
}

/** Knows which changes the target has yet to show, and how long the others have taken. */
class Arrivals {
  readonly delaysMs: number[] = [];
  #looks = 0;
  /** By record, the oldest first, each with the values that it has left on the source. */
  readonly #awaited = new Map<string, { change: Change; values: string | undefined }[]>();

  constructor(
    private readonly source: Instance,
    private readonly target: Simulator,
  ) {}

  get awaitedRecords(): number {
    return this.#awaited.size;
  }

  expect(change: Change): void {
    const earlier = this.#awaited.get(change.id) ?? [];
    this.#awaited.set(change.id, [...earlier, { change, values: valuesOf(this.source, change) }]);
  }

  look(): void {
    const writtenIds = new Set(this.target.writes.map(({ sysId, values }) => values.table_sys_id ?? sysId));
    const parts = this.#takeWrittenParts();
    const looksAtAll = this.#looks++ % LOOKS_PER_FULL_LOOK === 0;
    for (const [id, awaited] of this.#awaited) {
      if (!looksAtAll && !writtenIds.has(id)) continue;
      const shown = awaited[0] && valuesOf(this.target.instance, awaited[0].change);
      // Later values, or the record's delete, overtake the changes before them.
      const reached = awaited.findLastIndex(({ values }) => values === shown);
      const hasArrived = ({ kind }: Change, index: number) => {
        if (kind !== "note" && kind !== "attachment") return index <= reached;
        const written = parts.get(`${kind} ${id}`) ?? 0;
        parts.set(`${kind} ${id}`, written - 1);
        return written > 0 || (shown === undefined && index <= reached);
      };
      const left = awaited.filter(({ change }, index) => {
        if (!hasArrived(change, index)) return true;
        this.delaysMs.push(Date.now() - change.atMs);
        return false;
      });
      if (left.length > 0) this.#awaited.set(id, left);
      else this.#awaited.delete(id);
    }
  }

  /** How many notes and files each record has got since the last look. */
  #takeWrittenParts(): Map<string, number> {
    const parts = new Map<string, number>();
    const add = (key: string) => parts.set(key, (parts.get(key) ?? 0) + 1);
    for (const { sysId, values } of this.target.writes.filter(({ status }) => status < 300)) {
      if (values.work_notes) add(`note ${sysId}`);
      if (values.table_sys_id) add(`attachment ${values.table_sys_id}`);
    }
    this.target.clearLog();
    return parts;
  }
}

async function measureDelays(source: Instance, target: Simulator, seconds: number): Promise<number[]> {
  const arrivals = new Arrivals(source, target);
  const onChange = (change: Change) => arrivals.expect(change);
  const stream = startChanges(source, { tables: TABLES, perSecond: CHANGES_PER_SECOND, seed: 1, onChange });
  const endMs = Date.now() + seconds * 1000;
  try {
    while (Date.now() < endMs || arrivals.awaitedRecords > 0) {
      if (Date.now() > endMs + PATIENCE_MS)
        throw new Error(`Changes of ${arrivals.awaitedRecords} records never arrived`);
      await sleep(LOOK_INTERVAL_MS);
      if (Date.now() >= endMs) stream.stop();
      arrivals.look();
    }
    return arrivals.delaysMs;
  } finally {
    stream.stop();
  }
}

function checkEqual(source: Instance, target: Instance): void {
  for (const table of TABLES) {
    const [ours, theirs] = [contentOf(source, table), contentOf(target, table)];
    const wrong = Object.keys({ ...ours, ...theirs }).filter(
      (id) => !isDeepStrictEqual(ours[id], theirs[id]),
    );
    const [first] = wrong;
    if (first === undefined) continue;
    const sides = [ours, theirs].map((side) => JSON.stringify(side[first]));
    throw new Error(`${wrong.length} records of ${table} differ, such as ${first}:\n${sides.join("\n")}`);
  }
}

/** One run, on new instances and a new server. Resolves to the delay of each change. */
async function replicate({ server, scale }: Bench, busySeconds: number): Promise<number[]> {
  const rows = Math.max(500, Math.ceil(ROWS_PER_TABLE * scale));
  const from = await startSimulator({ instance: busyInstance(TABLES, rows), gzip: false });
  const to = await startSimulator({ instance: busyInstance(TABLES, 0), gzip: false });
  const state = await createDatabase("postgres", await server("postgres"));
  const firn = await startFirnServer([], { FIRN_STATE: state.url });
  const command = new FirnProcess(
    ["replicate", "--from", from.url, "--to", to.url, "--tables", TABLES.join()],
    {
      ...{ FIRN_SERVER: firn.url, FIRN_TOKEN: firn.token, ...SETTINGS },
      ...{ FIRN_SN_USER: from.user, FIRN_SN_PASSWORD: from.password },
      ...{ FIRN_TARGET_USER: to.user, FIRN_TARGET_PASSWORD: to.password },
    },
  );
  try {
    await command.printed(/is active: caught up/);
    console.error(`Seeded ${TABLES.length * rows} records`);
    const delaysMs = await measureDelays(from.instance, to, busySeconds);
    // A write that is made twice would come after the last awaited one.
    await sleep(5000);
    checkEqual(from.instance, to.instance);
    return delaysMs;
  } catch (error) {
    console.error(command.stderr);
    throw error;
  } finally {
    await command.stop();
    await firn.command.stop();
    await Promise.all([from.close(), to.close()]);
    await state.drop();
  }
}

const benchmark: Benchmark = async (bench) => {
  const busySeconds = Math.max(10, BUSY_SECONDS * bench.scale);
  const runs: number[][] = [];
  while (runs.length < bench.runs) runs.push(await replicate(bench, busySeconds));

  const p99Seconds = runs.map((delaysMs) => percentile(delaysMs, 0.99) / 1000);
  const typicalSeconds = median(runs.map(median)) / 1000;
  const changes = Math.min(...runs.map((delaysMs) => delaysMs.length));
  const isSustained = changes >= 0.99 * CHANGES_PER_SECOND * busySeconds;
  return [
    {
      what: `${TABLES.length} tables, ${CHANGES_PER_SECOND} changes/s for ${busySeconds} s, a 1 s poll: from a change to another instance`,
      measured: `p99 ${describeRuns(p99Seconds, "s")}, median ${typicalSeconds.toFixed(1)} s, of ${changes} changes`,
      target: { text: "p99 within 5 s", isMet: isSustained && median(p99Seconds) <= 5 },
    },
  ];
};

export default benchmark;
