import { describe, expect, test } from "vitest";
import { isRowPage, itemTable, NO_POSTGRES, numberedRows, setUp } from "./harness.ts";

const PAGES_OF_4 = { KeysetPageSize: 4 };
const HIDDEN = ["02", "05", "06", "07", "08", "09"];
const VISIBLE = ["01", "03", "04", "10", "11", "12"];

describe.skipIf(NO_POSTGRES)("a read that succeeds and is short", () => {
  test.for([false, true])(
    "goes past short and empty pages (hidden rows sent as {}: %s)",
    async (hiddenRowsAsEmpty) => {
      const { simulator, mirror, ids } = await setUp([itemTable(numberedRows(12))]);
      simulator.setRules("u_item", { hiddenRows: HIDDEN, hiddenRowsAsEmpty });

      const report = await mirror("u_item", PAGES_OF_4);

      expect(await ids("u_item")).toEqual(VISIBLE);
      expect(report.phase).toBe("COMPLETE_WITH_WARNINGS");
      expect(report.rows).toEqual({
        counted: 12,
        copied: 6,
        unreadable: 6,
        failed: 0,
        unexplained: 0,
        churned: 0,
      });
    },
  );

  test.for([
    ["first", (n) => n <= 30],
    ["last", (n) => n > 10],
    ["all", () => true],
  ])("accounts for a long hidden stretch: %s rows", async ([, isHidden]) => {
    const rows = numberedRows(40);
    const hiddenRows = rows.filter((row) => isHidden(Number(row.sys_id))).map((row) => row.sys_id);
    const { simulator, mirror, ids } = await setUp([itemTable(rows)]);
    simulator.setRules("u_item", { hiddenRows });

    const report = await mirror("u_item", PAGES_OF_4);

    expect(await ids("u_item")).toHaveLength(40 - hiddenRows.length);
    expect(report.rows).toMatchObject({ counted: 40, unreadable: hiddenRows.length, unexplained: 0 });
    expect(report.phase).toBe("COMPLETE_WITH_WARNINGS");
  });

  test("reads a shard again that delivers 76 of 100, and only that one", async () => {
    const rows = ["1", "5", "9", "d"].flatMap((digit) =>
      numberedRows(100).map((row) => ({ ...row, sys_id: digit + row.sys_id })),
    );
    const { simulator, mirror, expectEqual } = await setUp([itemTable(rows)]);
    const ofThirdShard = (request) => request.query.includes("sys_id>=8");
    const fault = simulator.inject({
      fault: "shortPage",
      missingRows: 24,
      when: (it) => isRowPage(it) && ofThirdShard(it),
    });

    const report = await mirror("u_item", { ShardRowCountThreshold: 0 });

    expect(fault.hits).toBe(1);
    expect(report).toMatchObject({ phase: "COMPLETE", rows: { counted: 400, copied: 400 } });
    await expectEqual("u_item");
    const fetched = simulator.requests.filter((it) => isRowPage(it) && it.query.startsWith("sys_idIN"));
    expect(fetched.map((request) => request.rows)).toEqual([24]);
  });

  test("is not fooled when deletions make up for the hidden rows in the count", async () => {
    const { simulator, instance, mirror, before } = await setUp([itemTable(numberedRows(20))]);
    simulator.setRules("u_item", { hiddenRows: ["14", "15"] });
    before(3, () => {
      for (const id of ["01", "02"]) instance.delete("u_item", id);
    });

    const report = await mirror("u_item", PAGES_OF_4);

    expect(report).toMatchObject({ phase: "COMPLETE_WITH_WARNINGS", rows: { counted: 18, unreadable: 2 } });
  });

  test("nor when an insert makes up for a row hidden on the last page, and a deletion for the insert", async () => {
    const { simulator, instance, mirror, before } = await setUp([itemTable(numberedRows(18))]);
    simulator.setRules("u_item", { hiddenRows: ["17"] });
    before(3, () => {
      instance.delete("u_item", "01");
      instance.insert("u_item", { sys_id: "19" });
    });

    expect((await mirror("u_item", PAGES_OF_4)).rows).toMatchObject({
      counted: 18,
      copied: 17,
      unreadable: 1,
    });
  });

  test("goes on after pages that an instance caps below their limit", async () => {
    const { simulator, mirror, expectEqual } = await setUp([itemTable(numberedRows(25))]);
    simulator.setRules("u_item", { maxPageRows: 10 });

    expect((await mirror("u_item")).phase).toBe("COMPLETE");
    expect(simulator.requests.filter(isRowPage).map((page) => page.rows)).toEqual([10, 10, 5]);
    await expectEqual("u_item");
  });

  test("a retry fetches rows that the account has been allowed to read since", async () => {
    const { simulator, mirror, runPass, expectEqual } = await setUp([itemTable(numberedRows(12))]);
    simulator.setRules("u_item", { hiddenRows: HIDDEN });
    const { pass } = await mirror("u_item", PAGES_OF_4);
    simulator.setRules("u_item", {});

    expect(await runPass(pass, PAGES_OF_4, { retry: {} })).toMatchObject({
      phase: "COMPLETE",
      lastError: null,
    });
    await expectEqual("u_item");
  });

  test("rows of an earlier pass do not stand in for those that this one cannot read", async () => {
    const { simulator, mirror, ids } = await setUp([itemTable(numberedRows(12))]);
    await mirror("u_item");
    simulator.setRules("u_item", { hiddenRows: HIDDEN });

    expect((await mirror("u_item")).rows).toMatchObject({ copied: 6, unreadable: 6 });
    expect(await ids("u_item")).toHaveLength(12);
  });

  test("a withheld field keeps its stored value row by row, and an emptied one does not", async () => {
    const rows = numberedRows(3, () => ({ u_name: "old", u_cost: "120" }));
    const { simulator, instance, mirror, query } = await setUp([itemTable(rows, { u_cost: "integer" })]);
    await mirror("u_item");
    instance.update("u_item", "01", { u_name: "new", u_cost: "999" });
    instance.update("u_item", "02", { u_cost: "" });
    simulator.setRules("u_item", { hiddenFields: (row) => (row.sys_id === "01" ? ["u_cost"] : []) });

    const report = await mirror("u_item");

    expect(await query("SELECT u_name, u_cost FROM u_item ORDER BY sys_id")).toEqual([
      { u_name: "new", u_cost: "120" },
      { u_name: "old", u_cost: null },
      { u_name: "old", u_cost: "120" },
    ]);
    expect(report).toMatchObject({ phase: "COMPLETE_WITH_WARNINGS", unreadableFields: ["u_cost"] });
  });

  test("copies without any count, and says that it is unverified", async () => {
    const { simulator, mirror, ids } = await setUp([itemTable(numberedRows(12))]);
    simulator.setRules("u_item", { hiddenRows: HIDDEN, countTimesOut: true });

    const report = await mirror("u_item", PAGES_OF_4);

    expect(await ids("u_item")).toEqual(VISIBLE);
    expect(report).toMatchObject({
      phase: "COMPLETE_WITH_WARNINGS",
      outcome: "UNVERIFIED",
      rows: { counted: null },
    });
  });

  test("rows that come and go during the copy leave the table complete", async () => {
    const { instance, mirror, ids, before } = await setUp([itemTable(numberedRows(40))]);
    before(5, () => {
      for (const id of ["00a", "00b", "99"]) instance.insert("u_item", { sys_id: id });
      instance.delete("u_item", "35");
    });

    const report = await mirror("u_item", PAGES_OF_4);

    expect(report).toMatchObject({ phase: "COMPLETE", rows: { counted: 42, copied: 42 } });
    expect(await ids("u_item")).toEqual([...instance.rows("u_item")].map((row) => row.sys_id));
  });

  test("a table that never stops gaining rows still ends, complete", async () => {
    const { simulator, instance, mirror, ids } = await setUp([itemTable(numberedRows(40))]);
    simulator.beforeRequest(({ table, number }) => {
      if (table !== "u_item") return;
      instance.insert("u_item", { sys_id: `00${1e6 - number}` });
    });

    const { phase, rows } = await mirror("u_item", PAGES_OF_4);

    expect(phase).toBe("COMPLETE");
    expect(rows.counted).toBe(rows.copied + rows.churned);
    expect(await ids("u_item")).toEqual(expect.arrayContaining(numberedRows(40).map((row) => row.sys_id)));
  });
});
