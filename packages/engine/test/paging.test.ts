import { describe, expect, test } from "vitest";
import { isRowPage, itemTable, NO_POSTGRES, numberedRows, SERVERS, setUp } from "./harness.ts";

const SHARDED = { KeysetPageSize: 10, ShardRowCountThreshold: 0 };
const ODD_IDS = [
  "read",
  "write",
  "delete",
  "global",
  "glide.maint",
  "Default view",
  "ABCDEF01",
  "_x",
  "a^b",
  "a,b",
  "R&D",
  "5%2C",
  "~",
  "é",
];
const live = (report) => report.shards.filter((shard) => shard.phase !== "SUPERSEDED");

async function generated(count, options) {
  const bench = await setUp([itemTable([])], options);
  bench.instance.generate("u_item", { count, row: (index) => ({ u_name: `row ${index}` }) });
  return bench;
}

test.for(SERVERS)("word, mixed-case and punctuated ids each have a shard on %s", async (engine) => {
  const { instance, mirror, expectEqual } = await generated(40, { engine });
  for (const sys_id of ODD_IDS) instance.insert("u_item", { sys_id });

  const report = await mirror("u_item", { ...SHARDED, KeysetPageSize: 1, ShardCount: 7 });

  expect(report).toMatchObject({ phase: "COMPLETE", rows: { copied: 40 + ODD_IDS.length } });
  expect(report.shards.filter((shard) => shard.phase !== "COMPLETE")).toEqual([]);
  await expectEqual("u_item");
});

describe.skipIf(NO_POSTGRES)("a query that does not run as meant", () => {
  test("an id that would run as a script is never sent in a query", async () => {
    const rows = ["a", "javascript:gs.x()", "z"].map((sys_id) => ({ sys_id }));
    const { simulator, mirror, expectEqual } = await setUp([itemTable(rows)]);

    expect((await mirror("u_item", { KeysetPageSize: 1 })).phase).toBe("COMPLETE");
    expect(simulator.requests.filter((request) => request.query.includes("javascript"))).toEqual([]);
    await expectEqual("u_item");
  });

  test.for([
    [["range"], "drop"],
    [["range"], "forbid"],
    [["range", "sort"], "drop"],
    [["range", "sort"], "forbid"],
    [["sort"], "drop"],
    [["range", "sort", "match"], "forbid"],
  ])("offset paging takes over, unsharded, when ACLs deny %j by %s", async ([deny, response]) => {
    const { simulator, mirror, expectEqual } = await generated(250);
    simulator.setRules("u_item", { queryAcl: { deny, response }, unstableOrder: true });

    const report = await mirror("u_item", SHARDED);

    await expectEqual("u_item");
    expect(report).toMatchObject({ phase: "COMPLETE", rows: { counted: 250, copied: 250 } });
    expect(live(report)).toMatchObject([
      { lowerBound: null, upperBound: null, cursor: expect.stringMatching(/^offset:\d+$/) },
    ]);
  });

  test("a dropped range is noticed on the first page that repeats", async () => {
    const { simulator, mirror } = await setUp([itemTable(numberedRows(12))]);
    simulator.setRules("u_item", { queryAcl: { deny: ["range"], response: "drop" } });

    await mirror("u_item", { KeysetPageSize: 4 });

    expect(simulator.requests.filter((it) => isRowPage(it) && it.query.includes("sys_id>"))).toHaveLength(1);
  });

  test("hidden rows are accounted for by offset too", async () => {
    const { simulator, mirror } = await setUp([itemTable(numberedRows(40))]);
    const hiddenRows = (row) => row.sys_id > "10" && row.sys_id <= "30";
    simulator.setRules("u_item", { queryAcl: { deny: ["range"], response: "forbid" }, hiddenRows });

    expect((await mirror("u_item", { KeysetPageSize: 4 })).rows).toMatchObject({
      copied: 20,
      unreadable: 20,
      unexplained: 0,
    });
  });

  test.for([false, true])(
    "600 fields stay within the URL (the instance sends only sys_id unasked: %s)",
    async (onlySysIdUnlessNamed) => {
      const names = Array.from({ length: 600 }, (_, index) => `u_a_rather_long_field_name_${index}`);
      const values = (number) => Object.fromEntries(names.map((name) => [name, `${number} ${name}`]));
      const fields = Object.fromEntries(names.map((name) => [name, "string"]));
      const { simulator, mirror, expectEqual } = await setUp([itemTable(numberedRows(12, values), fields)]);
      simulator.setRules("u_item", { onlySysIdUnlessNamed });

      expect((await mirror("u_item", { KeysetPageSize: 5 })).phase).toBe("COMPLETE");
      expect(
        simulator.requests.filter((request) => request.status >= 400 && request.table === "u_item"),
      ).toEqual([]);
      await expectEqual("u_item");
    },
  );
});

describe.skipIf(NO_POSTGRES)("sys_metadata", () => {
  const operations = (rows) => ({
    name: "sys_security_operation",
    parent: "sys_metadata",
    fields: { name: "string" },
    rows,
  });
  const isPage = (request) => request.table === "sys_security_operation" && !request.params.sysparm_fields;
  const SETTINGS = { SysMetadataKeysetPageSize: 5, ShardRowCountThreshold: 0 };

  test("is read by offset in the order of creation, unsharded, in pages of its own size", async () => {
    const rows = [...numberedRows(20, () => ({})), { sys_id: "write" }, { sys_id: "delete" }];
    const { simulator, mirror, expectEqual } = await setUp([operations(rows)]);

    const report = await mirror("sys_metadata", SETTINGS);

    expect(report.phase).toBe("COMPLETE");
    expect(report.shards.filter((it) => it.className === "sys_security_operation")).toMatchObject([
      { cursor: "offset:25" },
    ]);
    expect(simulator.requests.find(isPage).params).toMatchObject({
      sysparm_query: expect.stringMatching(/ORDERBYsys_created_on\^ORDERBYsys_id$/),
      sysparm_limit: "5",
      sysparm_suppress_pagination_header: "true",
    });
    await expectEqual("sys_metadata", "sys_security_operation");
  });

  test("fetches the rows that deletions shifted out of sight", async () => {
    const { instance, mirror, ids, before } = await setUp([operations(numberedRows(20, () => ({})))]);
    const deleteTwo = () => {
      for (const id of ["01", "02"]) instance.delete("sys_security_operation", id);
    };
    before(3, deleteTwo, isPage);

    expect((await mirror("sys_metadata", SETTINGS)).phase).toBe("COMPLETE");
    expect(await ids("sys_security_operation")).toHaveLength(20);
  });
});

describe.skipIf(NO_POSTGRES)("the growth watch", () => {
  const WATCHFUL = {
    KeysetPageSize: 4,
    SysMetadataKeysetPageSize: 4,
    ProgressCheckIntervalPages: 2,
    MaxProgressChecksWithoutGrowth: 2,
  };

  /** Each new row is the first, and so pushes the rows that were just read into the next page. */
  function churn({ simulator, instance }, table, maxPages = Number.POSITIVE_INFINITY) {
    let pages = 0;
    simulator.setRules(table, { queryAcl: { deny: ["range"], response: "forbid" } });
    simulator.beforeRequest((request) => {
      if (request.table !== table || !request.params.sysparm_offset || request.params.sysparm_fields) return;
      if (++pages > maxPages) return;
      for (let row = 0; row < 4; row++)
        instance.insert(table, { sys_id: `00${pages}.${row}`, sys_created_on: "2000-01-01 00:00:00" });
    });
  }

  test("fails a table whose pages bring no new rows", async () => {
    const bench = await setUp([itemTable(numberedRows(40))]);
    churn(bench, "u_item");

    const report = await bench.mirror("u_item", WATCHFUL);

    expect(report).toMatchObject({ phase: "FAILED", outcome: "STOPPED_GROWING" });
    expect(report.lastError).toMatch(/u_item stopped: 4 pages in a row brought no new row/);
  });

  test("finishes sys_metadata with warnings instead", async () => {
    const bench = await setUp([
      { name: "sys_script", parent: "sys_metadata", rows: numberedRows(40, () => ({})) },
    ]);
    churn(bench, "sys_script");

    expect(await bench.mirror("sys_metadata", WATCHFUL)).toMatchObject({
      phase: "COMPLETE_WITH_WARNINGS",
      outcome: "STOPPED_GROWING",
    });
  });

  test.for([{ ProgressCheckIntervalPages: 0 }, { MaxProgressChecksWithoutGrowth: 10 }])(
    "lets it go on with %j",
    async (setting) => {
      const bench = await setUp([itemTable(numberedRows(40))]);
      churn(bench, "u_item", 10);

      expect((await bench.mirror("u_item", { ...WATCHFUL, ...setting })).phase).toBe("COMPLETE");
      await bench.expectEqual("u_item");
    },
  );

  test("is not tripped by a second copy of the same rows", async () => {
    const { mirror } = await setUp([itemTable(numberedRows(60))]);
    await mirror("u_item", WATCHFUL);

    expect((await mirror("u_item", WATCHFUL)).phase).toBe("COMPLETE");
  });
});
