import type { LoggedRequest } from "@firn/simulator";
import { openArchiveReader } from "../support/compare.ts";
import { createDatabase } from "../support/databases.ts";
import type { ArchiveEngine } from "./archive-server.ts";
import type { Cluster } from "./cluster.ts";
import { Oracle } from "./oracle.ts";
import { Scenario } from "./scenario.ts";
import { Strike } from "./strikes.ts";
import type { Tally } from "./tally.ts";

const JOB_TIMEOUT_MS = 10 * 60_000;

/** What a job's own log says when a strike has interrupted it. */
const INTERRUPTIONS = {
  "a lost worker": /worker stopped answering/,
  "a lost archive": /(PostgreSQL|MariaDB|MySQL|database).* Trying again (now|in)/,
};

export interface SeedResult {
  seed: number;
  engine: ArchiveEngine;
  /** Empty when the seed passed. */
  violations: string[];
  tally: Tally;
  /** The scenario, the job's log and every request, for finding a cause. */
  trace(): string;
}

/** Runs one seed's job from an empty archive to its verdict, and judges it. */
export async function runSeed(cluster: Cluster, seed: number, engine: ArchiveEngine): Promise<SeedResult> {
  const { api } = cluster;
  const archive = cluster.archive(engine);
  const scenario = new Scenario(seed);
  const { tally, settings, tables } = scenario;
  const { simulator, connection, close } = await scenario.serve();
  const strike = new Strike(cluster, scenario, engine);
  const violations: string[] = [];
  const notes: unknown[] = [settings, ...tables.map((table) => table.obstacles.rules)];
  let log: string[] = [];

  async function judge(jobId: string, url: string): Promise<void> {
    const results = await api.tables(jobId);
    const reader = await openArchiveReader(url);
    try {
      for (const table of tables) {
        const result = results.find(({ name }) => name === table.name);
        if (!result) throw new Error(`The job lacks ${table.name}.`);
        const oracle = new Oracle(scenario.instance, table);
        await oracle.judge(reader, result);
        violations.push(...oracle.violations);
        notes.push(result);
        tally.add("Verdicts", result.phase);
        tally.add("Compared", "rows", oracle.rowsCompared);
        tally.add("Compared", "cells", oracle.cellsCompared);
      }
    } finally {
      await reader.close();
    }
  }

  try {
    const { url = "", drop } = await archive.whileUp((serverUrl) => createDatabase(engine, serverUrl));
    const archiveId = await archive.whileUp(() => api.addArchive(url));
    const instanceId = await api.addInstance(connection);
    scenario.unleash(simulator);
    const starting = api.startJob({
      instanceId,
      archiveId,
      settings,
      tables: tables.map((table) => table.name),
    });
    strike.arm(simulator, starting);
    const jobId = await starting;

    const { state, problem } = await api.untilEnded(jobId, JOB_TIMEOUT_MS);
    await strike.over();
    log = await api.log(jobId);
    if (!state.startsWith("COMPLETE")) {
      violations.push(`The job is ${state}. ${problem?.message ?? ""}`);
      await api.cancelJob(jobId);
    }
    await archive.whileUp(() => judge(jobId, url).finally(drop));
  } catch (error) {
    violations.push(String(error));
  } finally {
    await close();
  }

  tally.add("Jobs", engine);
  for (const [cause, pattern] of Object.entries(INTERRUPTIONS))
    if (log.some((line) => pattern.test(line))) tally.add("Jobs interrupted by", cause);
  tally.add("Requests", "all", simulator.requests.length);
  for (const { fault } of simulator.requests) if (fault) tally.add("Requests spoilt by", fault);
  const trace = () =>
    [
      ...tally.lines(),
      ...notes.map((it) => JSON.stringify(it)),
      ...log,
      ...simulator.requests.map(describe),
    ].join("\n");
  return { seed, engine, violations, tally, trace };
}

function describe({ url, status, rows, fault }: LoggedRequest): string {
  return `${status ?? "---"} ${decodeURIComponent(url)} ${rows === undefined ? "" : `(${rows} rows)`} ${fault ?? ""}`;
}
