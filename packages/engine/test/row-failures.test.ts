import { describe, expect, test } from "vitest";
import { itemTable, NO_POSTGRES, numberedRows, SERVERS, setUp } from "./harness.ts";

const ALL = { limit: 1000 };

describe.for(SERVERS)("rows that %s refuses", (engine) => {
  test("are isolated, listed, and can be retried one by one", async () => {
    const { archive, plan, runPass, query, ids, expectEqual } = await setUp([itemTable(numberedRows(50))], {
      engine,
    });
    const pass = await plan("u_item");
    await query("ALTER TABLE _firn_d_u_item ADD CONSTRAINT picky CHECK (u_name NOT IN ('row 7', 'row 33'))");

    const report = await runPass(pass, { KeysetPageSize: 20 });

    expect(await ids("u_item")).toHaveLength(48);
    expect(report).toMatchObject({ phase: "COMPLETE_WITH_WARNINGS", failures: { INSERT: 2, RETRIEVE: 0 } });
    expect(report.rows).toEqual({
      counted: 50,
      copied: 48,
      unreadable: 0,
      failed: 2,
      unexplained: 0,
      churned: 0,
    });
    const failures = await archive.listFailures([pass.id], ALL);
    expect(failures).toMatchObject([
      { sysId: "07", kind: "INSERT", cursor: null, attempts: 2 },
      { sysId: "33", kind: "INSERT", cursor: "20", attempts: 2 },
    ]);
    expect(failures[0].reason).not.toContain("row 7");
    expect(await archive.listFailures([pass.id], { after: [pass.id, "u_item", "07"], limit: 5 })).toEqual([
      failures[1],
    ]);

    await query("ALTER TABLE _firn_d_u_item DROP CONSTRAINT picky");
    expect((await runPass(pass, {}, { retry: { sysIds: ["33"] } })).rows).toMatchObject({
      copied: 49,
      failed: 1,
    });
    expect(await runPass(pass, {}, { retry: {} })).toMatchObject({ phase: "COMPLETE", lastError: null });
    await expectEqual("u_item");
  });
});

describe.skipIf(NO_POSTGRES)("records that break a page", () => {
  test.for(["serverError", "cancelled"])("by %s fail alone", async (brokenRowsAs) => {
    const { simulator, archive, mirror, runPass, ids, expectEqual } = await setUp([
      itemTable(numberedRows(50)),
    ]);
    simulator.setRules("u_item", { brokenRows: ["13", "50"], brokenRowsAs });

    const { pass, rows } = await mirror("u_item", { KeysetPageSize: 20 });

    expect(await ids("u_item")).toHaveLength(48);
    expect(rows).toMatchObject({ counted: 50, copied: 48, failed: 2, unreadable: 0, unexplained: 0 });
    expect(await archive.listFailures([pass.id], ALL)).toMatchObject([
      { sysId: "13", kind: "RETRIEVE", attempts: 2 },
      { sysId: "50", kind: "RETRIEVE", attempts: 2 },
    ]);

    simulator.setRules("u_item", {});
    expect((await runPass(pass, {}, { retry: {} })).phase).toBe("COMPLETE");
    await expectEqual("u_item");
  });

  test("stop the table when they are all that it has", async () => {
    const { simulator, mirror } = await setUp([itemTable(numberedRows(2000))]);
    simulator.setRules("u_item", { brokenRows: () => true });

    expect(await mirror("u_item", { KeysetPageSize: 500 })).toMatchObject({
      phase: "FAILED",
      rows: { failed: 500 },
    });
    expect(simulator.counters.requests).toBeLessThan(500);
  });

  test("are told apart from hidden rows", async () => {
    const { simulator, mirror } = await setUp([itemTable(numberedRows(60))]);
    simulator.setRules("u_item", { brokenRows: ["03", "41"], hiddenRows: ["01", "02", "07"] });

    expect((await mirror("u_item", { KeysetPageSize: 10 })).rows).toMatchObject({
      copied: 55,
      failed: 2,
      unreadable: 3,
      unexplained: 0,
    });
  });

  test("are retried by themselves before the verdict", async () => {
    const { simulator, mirror, expectEqual } = await setUp([itemTable(numberedRows(50))]);
    simulator.setRules("u_item", { brokenRows: ["13"] });
    const onProgress = (shard) => shard.phase === "COMPLETE" && simulator.setRules("u_item", {});

    expect((await mirror("u_item", {}, { onProgress })).phase).toBe("COMPLETE");
    await expectEqual("u_item");
  });

  test("stop being failures when they are deleted, but not when they are hidden", async () => {
    const { simulator, instance, mirror, runPass } = await setUp([itemTable(numberedRows(10))]);
    simulator.setRules("u_item", { brokenRows: ["03", "04"] });
    const { pass } = await mirror("u_item");
    instance.delete("u_item", "03");
    simulator.setRules("u_item", { hiddenRows: ["04"] });

    expect((await runPass(pass, {}, { retry: {} })).rows).toMatchObject({
      counted: 9,
      copied: 8,
      failed: 1,
      churned: 0,
    });
  });

  test("400 failed ids are fetched in URLs that fit", async () => {
    const { simulator, instance, plan, runPass, query, expectEqual } = await setUp([itemTable([])]);
    instance.generate("u_item", { count: 400, row: () => ({ u_name: "no" }) });
    const pass = await plan("u_item");
    await query("ALTER TABLE _firn_d_u_item ADD CONSTRAINT picky CHECK (u_name <> 'no')");
    expect((await runPass(pass)).rows.failed).toBe(400);
    await query("ALTER TABLE _firn_d_u_item DROP CONSTRAINT picky");

    expect((await runPass(pass, {}, { retry: {} })).phase).toBe("COMPLETE");
    expect(simulator.requests.filter((request) => request.status === 414)).toEqual([]);
    await expectEqual("u_item");
  });
});
