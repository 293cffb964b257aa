import { Instance } from "@firn/simulator";
import { describe, expect, test } from "vitest";
import { hold, holdAfter, isPage, setUp } from "./support/bench.ts";
import { eventually, NO_POSTGRES, QUICK } from "./support/firn.ts";

const pagesOf = (simulator, table) =>
  simulator.requests.filter((request) => isPage(request) && request.table === table);

describe.skipIf(NO_POSTGRES)("interrupted work", () => {
  test("goes on by itself, with the job's error held back and a failed table left alone", async () => {
    const tuning = { ...QUICK, maxInterruptions: 100, backoffBaseMs: 400, backoffMaxMs: 400 };
    const { start, reaches, job, ended, simulator, expectEqual } = await setUp(
      { u_bad: 20, u_good: 10 },
      { tuning },
    );
    simulator.inject({ fault: "forbidden", table: "u_bad", when: isPage, nth: 2, times: Infinity });
    const outage = simulator.inject({ fault: "unavailable", table: "u_good", when: isPage, times: Infinity });
    const id = await start(["u_bad", "u_good"], { KeysetPageSize: 10 });
    await reaches(id, {
      state: "RUNNING",
      problem: null,
      nextAttemptAt: expect.any(String),
      table: {
        u_bad: { phase: "FAILED" },
        u_good: { phase: "COPYING", lastError: expect.stringContaining("503") },
      },
    });
    const { lastError } = (await job(id)).table.u_bad;

    simulator.clearLog();
    outage.remove();

    expect(await ended(id)).toMatchObject({
      state: "FAILED",
      problem: { code: "TABLES_FAILED", message: "1 of 2 tables failed: u_bad." },
      table: { u_bad: { phase: "FAILED", lastError }, u_good: { phase: "COMPLETE", lastError: null } },
    });
    expect(pagesOf(simulator, "u_bad")).toEqual([]);
    await expectEqual("u_good");
  });

  test("fails its table after a bounded number of attempts, while the others finish", async () => {
    const { start, ended, act, simulator, expectEqual } = await setUp(
      { u_a: 10, u_b: 10 },
      { tuning: QUICK },
    );
    simulator.inject({
      fault: "rateLimitJson",
      retryAfterSeconds: 0,
      table: "u_a",
      when: isPage,
      times: Infinity,
    });
    const id = await start(["u_a", "u_b"]);

    const { table, state } = await ended(id);

    expect([state, table.u_a.phase, table.u_b.phase]).toEqual(["FAILED", "FAILED", "COMPLETE"]);
    expect(table.u_a.lastError).toContain("Gave up after 3 attempts.");
    expect(table.u_a.shards.nodes).toMatchObject([{ phase: "FAILED", lastError: table.u_a.lastError }]);
    simulator.clearFaults();
    await act("resumeJob", id);
    expect((await ended(id)).state).toBe("COMPLETE");
    await expectEqual("u_a");
  });

  test("is forgiven whenever it gets further", async () => {
    const { start, ended, log, simulator } = await setUp({ u_a: 60 }, { tuning: QUICK });
    let pages = 0;
    simulator.inject({
      fault: "unavailable",
      times: Infinity,
      when: (request) => isPage(request) && pages++ % 4 >= 2,
    });
    const id = await start(["u_a"], { KeysetPageSize: 5 });

    expect(await ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 60 });
    expect((await log(id)).match(/\(\d of 2\)/g).length).toBeGreaterThan(3);
  });

  test("fails the job when the instance stays away, and resumes when it is back", async () => {
    const { start, reaches, ended, act, simulator, expectEqual } = await setUp(
      { u_a: 40 },
      { tuning: QUICK },
    );
    const pages = holdAfter(simulator, 2);
    const id = await start(["u_a"], { KeysetPageSize: 10 });
    await reaches(id, { rowsCopied: 20 });

    await simulator.stopNode(0);
    expect(await ended(id)).toMatchObject({
      state: "FAILED",
      problem: { code: "INSTANCE_UNREACHABLE" },
      tablesFailed: 0,
    });

    pages.open();
    await simulator.startNode(0);
    await act("resumeJob", id);
    expect((await ended(id)).state).toBe("COMPLETE");
    await expectEqual("u_a");
  });
});

describe.skipIf(NO_POSTGRES)("retryJob", () => {
  async function withTwoFailedTables() {
    const bench = await setUp({ u_a: 30, u_b: 30, u_fine: 30 });
    for (const table of ["u_a", "u_b"])
      bench.simulator.inject({ fault: "forbidden", table, when: isPage, nth: 2, times: Infinity });
    const id = await bench.start(["u_a", "u_b", "u_fine"], { KeysetPageSize: 10 });
    const failed = await bench.ended(id);
    expect(failed).toMatchObject({ tablesFailed: 2, allowedActions: expect.arrayContaining(["RETRY"]) });
    bench.simulator.clearFaults();
    bench.simulator.clearLog();
    return { ...bench, id, failed };
  }

  test("redoes one table or all that failed, from their checkpoints, and updates the verdict", async () => {
    const { id, failed, act, ended, simulator, expectEqual } = await withTwoFailedTables();

    await act("retryJob", id, 'table: "u_a"');
    expect(await ended(id)).toMatchObject({
      state: "FAILED",
      table: { u_a: { phase: "COMPLETE" }, u_b: failed.table.u_b },
    });
    await act("retryJob", id);
    expect(await ended(id)).toMatchObject({ state: "COMPLETE", problem: null, rowsCopied: 90 });

    expect(pagesOf(simulator, "u_fine")).toEqual([]);
    expect(pagesOf(simulator, "u_a").reduce((sum, page) => sum + page.rows, 0)).toBe(20);
    await expectEqual("u_a", "u_b");
  });

  test("is refused for a table with nothing to redo, and while the job runs", async () => {
    const { id, act, simulator } = await withTwoFailedTables();

    expect(await act("retryJob", id, 'table: "u_fine"')).toMatchObject({ code: "NOTHING_TO_RETRY" });
    expect(await act("retryJob", id, 'table: "u_none"')).toMatchObject({ code: "NOT_FOUND" });
    hold(simulator);
    await act("retryJob", id, 'table: "u_a"');
    expect(await act("retryJob", id, 'table: "u_b"')).toMatchObject({ code: "ACTION_NOT_ALLOWED" });
  });

  test("leaves a paused job's other tables as they are", async () => {
    const { start, act, reaches, simulator } = await setUp({ u_bad: 20, u_slow: 20 });
    simulator.inject({ fault: "forbidden", table: "u_bad", when: isPage, nth: 2, times: Infinity });
    const pages = hold(simulator, (request) => isPage(request) && request.table === "u_slow");
    const id = await start(["u_bad", "u_slow"], { KeysetPageSize: 10 });
    await reaches(id, { tablesFailed: 1 });
    await act("pauseJob", id);
    await eventually(() => simulator.counters.inFlight).toBe(0);
    simulator.clearFaults();
    pages.open();

    await act("retryJob", id);

    await reaches(id, {
      state: "PAUSED",
      table: { u_bad: { phase: "COMPLETE" }, u_slow: { rowsCopied: 0 } },
    });
  });

  test("finds rows that have become readable", async () => {
    const { start, ended, act, simulator, expectEqual } = await setUp({ u_a: 20 });
    simulator.setRules("u_a", { hiddenRows: (row) => row.u_size === "7" });
    const id = await start(["u_a"]);
    expect(await ended(id)).toMatchObject({
      state: "COMPLETE_WITH_WARNINGS",
      table: { u_a: { rowsUnreadable: 1 } },
    });

    simulator.setRules("u_a", {});
    await act("retryJob", id);

    expect((await ended(id)).state).toBe("COMPLETE");
    await expectEqual("u_a");
  });

  test("is not needed after a restart, which clears every error", async () => {
    const { id, act, job, ended, simulator } = await withTwoFailedTables();
    const requests = hold(simulator, () => true);

    await act("restartJob", id);

    const clean = { phase: "PENDING", lastError: null, rowsCopied: 0, shards: { nodes: [] } };
    expect(await job(id)).toMatchObject({
      tablesFailed: 0,
      rowsCopied: 0,
      table: { u_a: clean, u_b: clean, u_fine: clean },
    });
    requests.open();
    expect(await ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 90 });
  });
});

test.skipIf(NO_POSTGRES)("a resume copies a table that stopped growing from its start", async () => {
  const rows = Array.from({ length: 40 }, (_, index) => ({ sys_id: `a${index + 10}` }));
  const { start, ended, act, simulator, instance, expectEqual } = await setUp(
    new Instance([{ name: "u_a", rows }]),
  );
  simulator.setRules("u_a", { queryAcl: { deny: ["range"], response: "forbid" } });
  // Each new row sorts first, and so pushes the rows that were just read into the next page.
  const calm = simulator.beforeRequest(({ table, params, number }) => {
    if (table !== "u_a" || !params.sysparm_offset || params.sysparm_fields) return;
    for (const row of [1, 2, 3, 4])
      instance.insert("u_a", { sys_id: `0${number}.${row}`, sys_created_on: "2000-01-01 00:00:00" });
  });
  const id = await start(["u_a"], {
    KeysetPageSize: 4,
    ProgressCheckIntervalPages: 2,
    MaxProgressChecksWithoutGrowth: 2,
  });
  expect((await ended(id)).table.u_a).toMatchObject({ phase: "FAILED", outcome: "STOPPED_GROWING" });

  calm();
  await act("resumeJob", id);

  expect(await ended(id)).toMatchObject({
    state: "COMPLETE",
    rowsCopied: instance.count("u_a"),
    table: { u_a: { outcome: null } },
  });
  await expectEqual("u_a");
});
