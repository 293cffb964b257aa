import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { administer } from "../../../test/support/databases.ts";
import { hold, holdAfter, isPage, SHARDED, setUp } from "./support/bench.ts";
import { eventually, NO_POSTGRES, openFirn, temporaryDirectory } from "./support/firn.ts";
import { forkWorker } from "./support/processes.ts";

const WIDE = { ...SHARDED, ShardCount: 8, MaxConcurrentShardsPerTable: 8 };
const SLOW = { conditions: { requestLatencyMs: 40 } };
const SHORT_LEASE = { heartbeatMs: 300, leaseMs: 3000 };

async function addWorker({ stateUrl }, options, tuning) {
  const firn = await openFirn({ stateUrl, tuning });
  return { ...firn, worker: await firn.runtime.startWorker(options) };
}

const callsOf = ({ logged }) =>
  logged.filter((line) => line.level === "debug" && line.shard !== undefined && line.node);

describe.skipIf(NO_POSTGRES)("two workers", () => {
  test.for([
    ["the instance's budget", "maxConcurrentRequests: 3", {}],
    ["GlobalApiConcurrency", "maxConcurrentRequests: 20", { GlobalApiConcurrency: 3 }],
  ])("share a job and %s", async ([, budget, settings]) => {
    const bench = await setUp({ u_a: 1200 }, SLOW);
    const other = await addWorker(bench);
    await bench.setBudget(budget);

    const job = await bench.ended(await bench.start(["u_a"], { ...WIDE, ...settings }));

    expect(job).toMatchObject({ state: "COMPLETE", rowsCopied: 1200 });
    expect(bench.simulator.counters.peakConcurrency).toBe(3);
    expect(new Set(job.table.u_a.shards.nodes.map((shard) => shard.workerId)).size).toBe(2);
    expect(Math.min(callsOf(bench).length, callsOf(other).length)).toBeGreaterThan(10);
    await bench.expectEqual("u_a");
  });

  test("both wait when the instance tells one of them to", async () => {
    const bench = await setUp({ u_a: 4000 }, SLOW);
    const other = await addWorker(bench);
    await bench.start(["u_a"], WIDE);
    await eventually(() => Math.min(callsOf(bench).length, callsOf(other).length)).toBeGreaterThan(3);

    bench.simulator.inject({ fault: "rateLimitJson", retryAfterSeconds: 60, when: isPage });

    const pausedUntil = async () =>
      (await bench.call("{ instances { nodes { budget { pausedUntil } } } }")).nodes[0].budget.pausedUntil;
    await eventually(pausedUntil).not.toBeNull();
    await sleep(1500);
    bench.simulator.clearLog();
    await sleep(1000);
    expect(bench.simulator.requests).toEqual([]);
  });

  test("one that stops hands its shards over without waiting for its lease", async () => {
    const tuning = { heartbeatMs: 600_000, leaseMs: 600_000 };
    const bench = await setUp({ u_a: 400 }, { tuning });
    const pages = holdAfter(bench.simulator, 12);
    const id = await bench.start(["u_a"], SHARDED);
    await eventually(() => pages.held.length).toBe(4);
    await addWorker(bench, {}, tuning);

    await bench.worker.stop();
    pages.open();

    expect(await bench.ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 400 });
    expect(await bench.log(id)).not.toContain("stopped answering");
    expect(await bench.call("{ workers { id } }")).toHaveLength(1);
    await bench.expectEqual("u_a");
  });

  test.for(["kill", "freeze"])("one takes over after a %s of the other", async (fate) => {
    const bench = await setUp({ u_a: 400 }, { tuning: SHORT_LEASE, worker: null });
    const doomed = await forkWorker({
      stateUrl: bench.stateUrl,
      dataDir: await temporaryDirectory(),
      tuning: SHORT_LEASE,
    });
    const pages = holdAfter(bench.simulator, 12);
    const id = await bench.start(["u_a"], SHARDED);
    await eventually(() => pages.held.length).toBeGreaterThanOrEqual(4);
    await bench.runtime.startWorker();

    await doomed[fate]();
    pages.open();

    expect(await bench.ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 400 });
    expect(await bench.log(id)).toContain("Its worker stopped answering.");
    if (fate === "freeze") {
      doomed.thaw();
      await eventually(async () => (await bench.call("{ workers { id } }")).length).toBe(2);
      expect(await bench.job(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 400 });
    }
    await bench.expectEqual("u_a");
  });
});

describe.skipIf(NO_POSTGRES)("a worker", () => {
  test("keeps to its own most requests", async () => {
    const { start, ended, simulator } = await setUp({ u_a: 300 }, { ...SLOW, worker: { maxRequests: 2 } });

    expect((await ended(await start(["u_a"], WIDE))).state).toBe("COMPLETE");
    expect(simulator.counters.peakConcurrency).toBe(2);
  });

  test("for one job takes that job, and those handed to its own process", async () => {
    const bench = await setUp({ u_a: 5, u_b: 5, u_c: 5 }, { worker: null });
    const [other, own] = [await bench.start(["u_a"]), await bench.start(["u_b"])];
    const command = await addWorker(bench, { onlyJobId: own });
    expect((await bench.ended(own)).state).toBe("COMPLETE");

    const input = `{ instanceId: "${bench.instanceId}", archiveId: "${bench.archiveId}", tables: ["u_c"] }`;
    const handed = await command.call(
      `mutation { startMirrorJob(input: ${input}) { ... on JobStart { job { id } } } }`,
    );

    expect((await bench.ended(handed.job.id)).state).toBe("COMPLETE");
    expect(await bench.job(other)).toMatchObject({ state: "PENDING", tablesTotal: 0 });
  });

  test("goes on, and so does a subscription, when the state's connections are cut", async () => {
    const bench = await setUp({ u_a: 1500 }, { ...SLOW, tuning: SHORT_LEASE });
    const id = await bench.start(["u_a"], SHARDED);
    const ending = bench.ended(id);
    await eventually(() => bench.simulator.requests.filter(isPage).length).toBeGreaterThan(10);

    for (let cut = 0; cut < 5; cut++) {
      const others = "datname = current_database() AND pid <> pg_backend_pid()";
      await administer(
        bench.stateUrl,
        `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE ${others}`,
      );
      await sleep(100);
    }

    expect(await ending).toMatchObject({ state: "COMPLETE", rowsCopied: 1500 });
    await bench.expectEqual("u_a");
  });

  test("tags each call in its own log, and keeps those lines out of the job's", async () => {
    const bench = await setUp({ u_a: 20 });
    const id = await bench.start(["u_a"]);
    await bench.ended(id);

    const [{ id: worker }] = await bench.call("{ workers { id } }");
    expect(callsOf(bench)[0]).toMatchObject({
      job: id,
      worker,
      phase: "datacopy",
      shard: 0,
      node: bench.simulator.url,
    });
    expect(await bench.log(id)).not.toContain("GET ");
  });
});

describe.skipIf(NO_POSTGRES)("an instance's budget", () => {
  test("holds for two jobs together, and both get their turn", async () => {
    const { start, ended, setBudget, simulator } = await setUp({ u_a: 400, u_b: 400 }, SLOW);
    await setBudget("maxConcurrentRequests: 4");

    for (const id of [await start(["u_a"], WIDE), await start(["u_b"], WIDE)])
      expect((await ended(id)).state).toBe("COMPLETE");

    expect(simulator.counters.peakConcurrency).toBe(4);
    const tables = simulator.requests.filter(isPage).map((page) => page.table);
    expect(tables.indexOf("u_b")).toBeLessThan(tables.lastIndexOf("u_a"));
    expect(tables.indexOf("u_a")).toBeLessThan(tables.lastIndexOf("u_b"));
  });

  test("can be raised and lowered while a job runs", async () => {
    const { start, ended, setBudget, simulator } = await setUp(
      { u_a: 400 },
      { conditions: { requestLatencyMs: 10 } },
    );
    await setBudget("maxConcurrentRequests: 2");
    const pages = hold(simulator);
    const id = await start(["u_a"], WIDE);
    await eventually(() => pages.held.length).toBe(2);

    await setBudget("maxConcurrentRequests: 6");
    await eventually(() => pages.held.length).toBe(6);
    await setBudget("maxConcurrentRequests: 1");
    await sleep(1000);
    pages.open();
    await eventually(() => pages.held.length).toBeGreaterThan(8);
    simulator.clearLog();

    expect((await ended(id)).state).toBe("COMPLETE");
    expect(simulator.counters.peakConcurrency).toBe(1);
  });

  test("spaces requests under a limit for the hour", async () => {
    const { start, ended, setBudget, simulator } = await setUp({ u_a: 20 });
    await setBudget("maxRequestsPerHour: 1");
    const id = await start(["u_a"]);
    await eventually(() => simulator.requests.length).toBe(1);
    await sleep(1000);
    expect(simulator.requests).toHaveLength(1);

    await setBudget("maxRequestsPerHour: null");

    expect((await ended(id)).state).toBe("COMPLETE");
  });

  test.for(["maxConcurrentRequests: 0", "maxConcurrentRequests: 257", "maxRequestsPerHour: 0"])(
    "refuses %s",
    async (limits) => {
      const { setBudget } = await setUp({}, { archive: null, worker: null });

      expect(await setBudget(limits)).toMatchObject({ code: "INVALID_INPUT" });
    },
  );
});
