import { setTimeout as sleep } from "node:timers/promises";
import { Instance } from "@firn/simulator";
import { describe, expect, test } from "vitest";
import { administer } from "../../../test/support/databases.ts";
import { hold, isPage, SHARDED, setUp } from "./support/bench.ts";
import { eventually, NO_POSTGRES, openFirn, QUICK } from "./support/firn.ts";

/** Waits for so many held requests, and then long enough for any that should not come. */
async function expectHeld({ held }, count) {
  await eventually(() => held.length).toBeGreaterThanOrEqual(count);
  await sleep(800);
  expect(held).toHaveLength(count);
}

function family() {
  const instance = new Instance([
    { name: "u_parent" },
    { name: "u_child", parent: "u_parent" },
    { name: "u_other" },
  ]);
  for (const table of ["u_child", "u_other"]) instance.generate(table, { count: 10, row: () => ({}) });
  return instance;
}

describe.skipIf(NO_POSTGRES)("the scheduler", () => {
  test.for([1, 3])(
    "copies %i tables at once under MaxConcurrentMirrorTables, largest first",
    async (most) => {
      const { start, ended, simulator } = await setUp(
        { u_a: 1, u_b: 2, u_c: 3, u_d: 4, u_e: 5 },
        { tuning: QUICK },
      );
      const pages = hold(simulator);

      const id = await start(["u_a", "u_b", "u_c", "u_d", "u_e"], { MaxConcurrentMirrorTables: most });

      await expectHeld(pages, most);
      expect(pages.held.map((page) => page.table).sort()).toEqual(["u_c", "u_d", "u_e"].slice(-most));
      pages.open();
      expect(await ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 15 });
    },
  );

  test.for([
    ["MaxConcurrentShardsPerTable", { MaxConcurrentShardsPerTable: 2 }, 2],
    ["MaxConcurrentShardsPerTable", { MaxConcurrentShardsPerTable: 6 }, 6],
    ["GlobalApiConcurrency", { MaxConcurrentShardsPerTable: 6, GlobalApiConcurrency: 3 }, 3],
  ])("holds a job to %s in %j", async ([, settings, most]) => {
    const { start, ended, simulator, expectEqual } = await setUp({ u_a: 200 }, { tuning: QUICK });
    const pages = hold(simulator);

    const id = await start(["u_a"], { ...SHARDED, ShardCount: 8, ...settings });

    await expectHeld(pages, most);
    pages.open();
    await ended(id);
    await expectEqual("u_a");
  });

  test("lets one job at a time copy tables that share rows into one archive", async () => {
    const { start, ended, reaches, log, simulator } = await setUp(family(), { tuning: QUICK });
    const pages = hold(simulator, (request) => isPage(request) && request.table === "u_child");
    const first = await start(["u_parent"]);
    await expectHeld(pages, 1);

    const second = await start(["u_child", "u_other"]);

    await reaches(second, { table: { u_other: { phase: "COMPLETE" }, u_child: { phase: "PENDING" } } });
    await expectHeld(pages, 1);
    expect(await log(second)).toContain(`Waiting for job ${first}, which is copying u_parent`);
    pages.open();
    expect([(await ended(first)).state, (await ended(second)).state]).toEqual(["COMPLETE", "COMPLETE"]);
  });

  test("does not make a job wait for one that nobody works on", async () => {
    const { start, ended, job, worker, simulator, stateUrl } = await setUp(family(), { tuning: QUICK });
    const pages = hold(simulator);
    const left = await start(["u_parent"]);
    await expectHeld(pages, 1);
    await worker.stop();
    pages.open();

    const wanted = await start(["u_child"]);
    await (await openFirn({ stateUrl })).runtime.startWorker({ onlyJobId: wanted });

    expect((await ended(wanted)).state).toBe("COMPLETE");
    expect(await job(left)).toMatchObject({ state: "PENDING", rowsCopied: 0 });
  });

  test("sends work again that the queue has lost", async () => {
    const bench = await setUp({ u_a: 5, u_b: 4 }, { tuning: QUICK, worker: { maxRequests: 1 } });
    const pages = hold(bench.simulator);
    const id = await bench.start(["u_a", "u_b"]);
    await expectHeld(pages, 1);

    await administer(bench.stateUrl, "DELETE FROM firn_queue.job");
    pages.open();

    expect(await bench.ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 9 });
  });
});
