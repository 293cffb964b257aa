import { FAULT_KINDS } from "@firn/simulator";
import { describe, expect, test } from "vitest";
import { isRowPage, itemTable, NO_POSTGRES, numberedRows, setUp } from "./harness.ts";

const PAGES_OF_4 = { KeysetPageSize: 4 };
const rowPages = (simulator) => simulator.requests.filter(isRowPage);

describe.skipIf(NO_POSTGRES)("an error that looks like data", () => {
  test.for(FAULT_KINDS.filter((kind) => kind !== "forbidden" && kind !== "redirect"))(
    "%s on the second page loses nothing",
    async (fault) => {
      const { simulator, mirror, expectEqual } = await setUp([itemTable(numberedRows(12))], {
        client: { requestTimeoutMs: fault === "hang" ? 3000 : undefined },
      });
      const injection = simulator.inject({ fault, when: isRowPage, nth: 2 });

      expect(await mirror("u_item", PAGES_OF_4)).toMatchObject({ phase: "COMPLETE", rows: { copied: 12 } });
      expect(injection.hits).toBe(1);
      await expectEqual("u_item");
    },
  );

  test.for(FAULT_KINDS.filter((kind) => /cancel|trunc/i.test(kind)))(
    "after %s the cursor stays, and the page size is halved and recovers",
    async (fault) => {
      const { simulator, mirror } = await setUp([itemTable(numberedRows(60))]);
      simulator.inject({ fault, when: isRowPage, nth: 2 });

      await mirror("u_item", { KeysetPageSize: 8 });

      const [, struck, repeated, ...later] = rowPages(simulator);
      expect(repeated.query).toBe(struck.query);
      expect([struck, repeated, later.at(-1)].map((page) => page.params.sysparm_limit)).toEqual([
        "8",
        "4",
        "8",
      ]);
    },
  );

  test("finds a page size that the instance can deliver", async () => {
    const { simulator, mirror, expectEqual } = await setUp([itemTable(numberedRows(200))]);
    simulator.setRules("u_item", { cancelAboveRows: 30 });

    expect((await mirror("u_item")).phase).toBe("COMPLETE");
    await expectEqual("u_item");
  });

  test("waits out a 429, fails the table at a 403, and resumes from there", async () => {
    const { simulator, mirror, runPass, ids, expectEqual } = await setUp([itemTable(numberedRows(16))]);
    simulator.inject({ fault: "rateLimitHtml", retryAfterSeconds: 2, when: isRowPage, nth: 2 });
    simulator.inject({ fault: "forbidden", when: isRowPage, nth: 4 });

    const report = await mirror("u_item", PAGES_OF_4);

    const [, throttled, repeated] = rowPages(simulator);
    expect(repeated.query).toBe(throttled.query);
    expect(repeated.receivedAtMs - throttled.receivedAtMs).toBeGreaterThanOrEqual(2000);
    expect(report).toMatchObject({
      phase: "FAILED",
      outcome: "ACCESS_DENIED",
      rows: { copied: 8, unexplained: 8 },
    });
    expect(report.lastError).toMatch(/403.*Give the account a role/);
    expect(await ids("u_item")).toHaveLength(8);

    simulator.clearLog();
    expect((await runPass(report.pass, PAGES_OF_4, { retry: {} })).phase).toBe("COMPLETE");
    expect(rowPages(simulator)[0].query).toContain("sys_id>08");
    await expectEqual("u_item");
  });

  test.for([
    ["hibernating", /is hibernating/],
    ["loginPage", /login page/],
    ["dropped", /dropped a request/],
  ])("a lasting %s is named, and writes nothing", async ([fault, words]) => {
    const { simulator, mirror, ids } = await setUp([itemTable(numberedRows(12))]);
    simulator.inject({ fault, when: isRowPage, times: Number.POSITIVE_INFINITY });

    await expect(mirror("u_item")).rejects.toMatchObject({
      retryable: true,
      message: expect.stringMatching(words),
    });
    expect(await ids("u_item")).toEqual([]);
  });

  test("a derived view that answers 500 is skipped at once, while another table is retried", async () => {
    const { simulator, mirror } = await setUp([
      itemTable(numberedRows(3)),
      { ...itemTable(numberedRows(3)), name: "v_iostats" },
    ]);
    simulator.setRules("u_item", { serverError: true });

    expect(await mirror("v_iostats")).toMatchObject({
      phase: "COMPLETE_WITH_WARNINGS",
      outcome: "UNREADABLE_VIEW",
    });
    expect(
      simulator.requests.filter((it) => it.table === "v_iostats" && it.params.sysparm_no_count),
    ).toHaveLength(1);
    await expect(mirror("u_item")).rejects.toMatchObject({ code: "INSTANCE_ERROR", retryable: true });
  });
});
