import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { ENGINES } from "../../../test/support/databases.ts";
import { addInstance, hold, holdAfter, isPage, SHARDED, setUp } from "./support/bench.ts";
import { eventually, NO_POSTGRES, PROBLEM } from "./support/firn.ts";

const pagesOf = (simulator) => simulator.requests.filter(isPage);
const rowsSent = (simulator) => pagesOf(simulator).reduce((sum, page) => sum + (page.rows ?? 0), 0);

describe.skipIf(NO_POSTGRES)("a mirror job", () => {
  test.for(ENGINES.filter((engine) => ["postgres", "mariadb"].includes(engine)))(
    "copies into %s",
    async (archive) => {
      const { start, ended, expectEqual } = await setUp({ u_a: 250, u_b: 30, u_empty: 0 }, { archive });

      const job = await ended(await start(["u_a", "u_b", "u_empty"], SHARDED));

      expect(job).toMatchObject({
        state: "COMPLETE",
        problem: null,
        rowsCopied: 280,
        rowsCounted: 280,
        tablesFinished: 3,
      });
      expect(job).toMatchObject({
        allowedActions: ["RESTART", "DELETE"],
        rowsPerSecond: null,
        etaSeconds: null,
      });
      await expectEqual("u_a", "u_b");
    },
  );

  test("fails at once on an unknown table, and suggests the right one", async () => {
    const { start, ended } = await setUp({ u_order: 1 });

    const { state, problem } = await ended(await start(["u_ordre"]));

    expect([state, problem.code]).toEqual(["FAILED", "UNKNOWN_TABLE"]);
    expect(problem.message + problem.remedy).toContain('Did you mean "u_order"?');
  });

  test("stops on a rejected password, and goes on once the connection has the new one", async () => {
    const { start, ended, act, call, simulator, instanceId, expectEqual } = await setUp({ u_a: 30 });
    simulator.configure({ password: "changed" });
    const id = await start(["u_a"]);
    expect(await ended(id)).toMatchObject({ state: "FAILED", problem: { code: "CREDENTIALS_REJECTED" } });

    const input = '{ credentials: { basic: { user: "admin", password: "changed" } } }';
    await call(`mutation { updateInstance(id: "${instanceId}", input: ${input}) { __typename } }`);
    await act("resumeJob", id);

    expect(await ended(id)).toMatchObject({ state: "COMPLETE", problem: null });
    await expectEqual("u_a");
  });

  test("shows its settings: the job's over the server's over the defaults", async () => {
    const { start, call } = await setUp(
      { u_a: 1 },
      { settings: { ShardCount: 7, KeysetPageSize: 70 }, worker: null },
    );

    const { settings } = await call(
      `{ job(id: "${await start(["u_a"], { KeysetPageSize: 5 })}") { settings { name value } } }`,
    );

    const values = Object.fromEntries(settings.map(({ name, value }) => [name, value]));
    expect(values).toMatchObject({ KeysetPageSize: 5, ShardCount: 7, MaxConcurrentMirrorTables: 4 });
  });

  test.for([
    [[], {}, "INVALID_INPUT"],
    [["u_a, u_b"], {}, "INVALID_INPUT"],
    [["u_a"], { settings: { ShardCount: 33 } }, "INVALID_SETTING"],
    [["u_a"], { instanceId: "nothing" }, "NOT_FOUND"],
    [["u_a"], { archiveId: "nothing" }, "NOT_FOUND"],
    [["u_a"], { nodeUrls: ["http://127.0.0.1:1"] }, "INVALID_INPUT"],
  ])("is not made for %j with %j", async ([tables, input, code]) => {
    const { tryStart, call } = await setUp({ u_a: 1 }, { worker: null });

    expect(await tryStart(tables, input)).toMatchObject({ code });
    expect(await call("{ jobs { nodes { id } } }")).toEqual({ nodes: [] });
  });

  test("uses the nodes that it picks from its connection", async () => {
    const { tryStart, ended, simulator } = await setUp({ u_a: 200 }, { conditions: { nodes: 3 } });

    await ended((await tryStart(["u_a"], { settings: SHARDED, nodeUrls: [simulator.nodeUrls[2]] })).job.id);

    expect(new Set(pagesOf(simulator).map((page) => page.node))).toEqual(new Set([0, 2]));
  });
});

describe.skipIf(NO_POSTGRES)("steering a job", () => {
  test("a pause drops the requests in flight without waiting for a heartbeat, and a resume repeats only those", async () => {
    const tuning = { heartbeatMs: 600_000, leaseMs: 600_000 };
    const { start, act, reaches, ended, simulator, expectEqual } = await setUp({ u_a: 200 }, { tuning });
    const pages = holdAfter(simulator, 5);
    const id = await start(["u_a"], { KeysetPageSize: 10 });
    await reaches(id, { state: "RUNNING", rowsCopied: 50 });

    expect(await act("pauseJob", id)).toEqual({ state: "PAUSED" });
    await eventually(() => simulator.counters.inFlight).toBe(0);
    pages.open();
    await sleep(300);
    expect(pagesOf(simulator)).toHaveLength(6);

    simulator.clearLog();
    await act("resumeJob", id, "settings: { KeysetPageSize: 50 }");
    expect(await ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 200 });
    expect(rowsSent(simulator)).toBe(150);
    expect(pagesOf(simulator)[0].rows).toBe(50);
    await expectEqual("u_a");
  });

  test("a pause and a resume in one breath lose nothing", async () => {
    const { start, act, reaches, ended, expectEqual } = await setUp(
      { u_a: 600, u_b: 600 },
      { conditions: { requestLatencyMs: 15 } },
    );
    const id = await start(["u_a", "u_b"], SHARDED);
    await reaches(id, { tablesTotal: 2 });

    for (let round = 0; round < 6; round++) {
      await act("pauseJob", id);
      await act("resumeJob", id);
      await sleep(round * 50);
    }

    expect(await ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 1200 });
    await expectEqual("u_a", "u_b");
  });

  test("a cancelled job drops its requests, and can be restarted but not resumed", async () => {
    const { start, act, reaches, ended, simulator } = await setUp({ u_a: 40 });
    const pages = holdAfter(simulator, 2);
    const id = await start(["u_a"], { KeysetPageSize: 10 });
    await reaches(id, { rowsCopied: 20 });

    await act("cancelJob", id);
    await eventually(() => simulator.counters.inFlight).toBe(0);
    expect(await act("resumeJob", id)).toMatchObject({ code: "ACTION_NOT_ALLOWED" });

    pages.open();
    simulator.clearLog();
    await act("restartJob", id);
    expect(await ended(id)).toMatchObject({
      state: "COMPLETE",
      restarts: 1,
      rowsCopied: 40,
      rowsCounted: 40,
      tablesTotal: 1,
    });
    expect(rowsSent(simulator)).toBe(40);
  });

  test("only a stopped job can be deleted", async () => {
    const { start, act, call } = await setUp({ u_a: 1 }, { worker: null });
    const id = await start(["u_a"]);
    const remove = () => call(`mutation { deleteJob(id: "${id}") { ... on Removal { id } ${PROBLEM} } }`);

    expect(await remove()).toMatchObject({ code: "ACTION_NOT_ALLOWED" });
    await act("pauseJob", id);
    expect(await remove()).toEqual({ id });
    expect(await act("resumeJob", id)).toMatchObject({ code: "NOT_FOUND" });
  });
});

describe.skipIf(NO_POSTGRES)("starting the same job again", () => {
  test("follows, resumes or restarts an unfinished one, and makes a new one after it", async () => {
    const bench = await setUp({ u_a: 20, u_b: 20 });
    const { tryStart, act, ended, simulator, call } = bench;
    const pages = hold(simulator);
    const { job, outcome } = await tryStart(["u_a", "u_b"]);
    expect(outcome).toBe("CREATED");

    const otherConnection = await addInstance(bench, { url: simulator.url });
    expect(await tryStart([" U_B", "u_a", "u_b"], { instanceId: otherConnection.id })).toEqual({
      job,
      outcome: "FOLLOWED",
    });
    await act("pauseJob", job.id);
    expect(await tryStart(["u_a", "u_b"])).toEqual({ job, outcome: "RESUMED" });
    expect(await tryStart(["u_a", "u_b"], { restart: true })).toEqual({ job, outcome: "RESTARTED" });
    pages.open();
    expect((await ended(job.id)).state).toBe("COMPLETE");

    const next = await tryStart(["u_a", "u_b"]);
    expect(next.outcome).toBe("CREATED");
    await tryStart(["u_a"]);
    expect(await call('{ jobs(selectedTables: ["u_b", "u_a"]) { nodes { id } } }')).toEqual({
      nodes: [next.job, job],
    });
  });

  test("makes one job of requests that arrive together", async () => {
    const { tryStart } = await setUp({ u_a: 1 }, { worker: null });

    const starts = await Promise.all([1, 2, 3, 4].map(() => tryStart(["u_a"])));

    expect(new Set(starts.map((start) => start.job.id)).size).toBe(1);
  });

  test("with an idempotency key changes nothing, even after the job has ended", async () => {
    const { tryStart, ended, job } = await setUp({ u_a: 5, u_b: 5 });
    const first = await tryStart(["u_a"], { idempotencyKey: "nightly" });
    await ended(first.job.id);

    expect(await tryStart(["u_a"], { idempotencyKey: "nightly" })).toEqual({
      job: first.job,
      outcome: "REPEATED",
    });
    expect((await job(first.job.id)).state).toBe("COMPLETE");
    expect(await tryStart(["u_b"], { idempotencyKey: "nightly" })).toMatchObject({
      code: "IDEMPOTENCY_KEY_REUSED",
    });
  });
});
