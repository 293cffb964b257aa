import { Instance, startSimulator } from "@firn/simulator";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { compareArchive, openArchiveReader } from "../support/compare.ts";
import { canStartServer, createDatabase } from "../support/databases.ts";
import { type Cluster, startCluster } from "./cluster.ts";

const SHARDS = 4;
const SETTINGS = { KeysetPageSize: 10, ShardCount: SHARDS, ShardRowCountThreshold: 0 };
const PATIENTLY = { timeout: 60_000, interval: 100 };

describe.skipIf(!canStartServer("postgres", "takeovers"))("with the leases that Firn ships with", () => {
  let cluster: Cluster;
  beforeAll(async () => {
    cluster = await startCluster(["postgres"], 2);
  });
  afterAll(() => cluster?.stop());

  /** A job whose shards all wait for their next page, and a worker that holds one of them. */
  async function startStalledJob() {
    const instance = new Instance([{ name: "u_item", fields: { u_name: "string" } }]);
    instance.generate("u_item", { count: 200, row: (index) => ({ u_name: `row ${index}` }) });
    const simulator = await startSimulator({ instance });
    onTestFinished(() => simulator.close());
    const waiting = [];
    const stopHolding = simulator.beforeResponse(({ table, params, query }) =>
      table === "u_item" && !params.sysparm_fields && /sys_id>\w/.test(query)
        ? new Promise((resolve) => waiting.push(resolve))
        : undefined,
    );

    const { api } = cluster;
    const { url } = await cluster.archive("postgres").whileUp((server) => createDatabase("postgres", server));
    const credentials = { basic: { user: simulator.user, password: simulator.password } };
    const jobId = await api.startJob({
      instanceId: await api.addInstance({ url: simulator.url, credentials }),
      archiveId: await api.addArchive(url),
      tables: ["u_item"],
      settings: SETTINGS,
    });
    await vi.waitFor(() => expect(waiting).toHaveLength(SHARDS), PATIENTLY);
    const holders = (await cluster.holdings()).map(({ pid }) => pid);
    const victim = cluster.workers.find(({ pid }) => holders.includes(pid));

    async function finish() {
      stopHolding();
      for (const answer of waiting) answer();
      expect(await api.untilEnded(jobId, PATIENTLY.timeout)).toMatchObject({ state: "COMPLETE" });
      expect(await compareArchive(url, instance, ["u_item"])).toMatchObject({ rows: 200, differences: [] });
    }
    return { url, victim, waiting, finish, heldShards: holders.filter((pid) => pid === victim.pid).length };
  }

  test("a frozen worker that wakes with pages in hand changes nothing", async () => {
    const { url, victim, finish } = await startStalledJob();
    const archive = await openArchiveReader(url);
    onTestFinished(archive.close);
    const snapshot = async () => [
      await archive.query("SELECT xmin, * FROM _firn_d_u_item ORDER BY sys_id"),
      await archive.query("SELECT xmin, * FROM _firn_checkpoints ORDER BY shard"),
    ];
    const { pid } = victim;
    let before: unknown;

    await victim.freeze(async () => {
      await finish();
      before = await snapshot();
      expect(await cluster.api.workerPids()).not.toContain(pid);
    });

    await vi.waitFor(async () => expect(await cluster.api.workerPids()).toContain(pid), PATIENTLY);
    expect(await snapshot()).toEqual(before);
  });

  test("a dead worker's shards go on elsewhere within 30 s", async () => {
    const { victim, waiting, heldShards, finish } = await startStalledJob();

    await victim.stop("SIGKILL");

    await vi.waitFor(() => expect(waiting).toHaveLength(SHARDS + heldShards), { timeout: 30_000 });
    await finish();
  });
});
