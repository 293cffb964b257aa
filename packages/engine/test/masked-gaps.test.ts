import { describe, expect, test } from "vitest";
import { deferred, isRowPage, itemTable, NO_POSTGRES, numberedRows, setUp } from "./harness.ts";

const PAGES_OF_4 = { KeysetPageSize: 4 };
const LONG_AGO = { sys_created_on: "2020-01-01 00:00:00", sys_updated_on: "2020-01-01 00:00:00" };
const rowsOf = (prefix, count) =>
  numberedRows(count).map((row) => ({ ...LONG_AGO, sys_id: prefix + row.sys_id }));

const NO_QUERIES = { deny: ["match", "range", "sort"], response: "forbid" };

function addLateField(instance) {
  instance.addField("u_item", "u_late", "string");
  for (const { sys_id } of [...instance.rows("u_item")])
    instance.update("u_item", sys_id, { u_late: sys_id }, { touch: false });
}

const family = () => [
  { name: "u_work", extensionModel: "hierarchy", fields: { u_title: "string" } },
  { name: "u_bug", parent: "u_work", rows: rowsOf("b", 3) },
  { name: "u_idea", parent: "u_work", rows: rowsOf("d", 6) },
];

describe.skipIf(NO_POSTGRES)("a gap that no count betrays", () => {
  test.for([
    ["a deletion there evens out the count", {}],
    ["nothing can be counted", { countTimesOut: true }],
  ])("a record moves into a class that has been read, and %s", async ([, rules]) => {
    const { simulator, instance, plan, runPass, before, ids } = await setUp(family());
    simulator.setRules("u_work", rules);
    const bugsAreRead = deferred();
    const change = () => {
      instance.changeClass("u_work", "d01", "u_bug");
      instance.delete("u_work", "b01");
    };
    before(
      1,
      () => bugsAreRead.promise.then(change),
      (request) => request.table === "u_idea",
    );
    const onProgress = ({ className, phase }) =>
      className === "u_bug" && phase === "COMPLETE" && bugsAreRead.resolve();

    await runPass(await plan("u_work"), {}, { onProgress });

    expect(await ids("u_bug")).toContain("d01");
  });

  test("a family in which nothing changes is read just once", async () => {
    const { simulator, mirror } = await setUp(family());

    expect((await mirror("u_work")).phase).toBe("COMPLETE");

    const listings = simulator.requests.filter((it) => it.params.sysparm_fields === "sys_id,sys_class_name");
    expect(listings).toEqual([]);
  });

  test("a page comes short where nothing can be counted", async () => {
    const { simulator, mirror, expectEqual } = await setUp([itemTable(numberedRows(12))]);
    simulator.setRules("u_item", { countTimesOut: true });
    simulator.inject({ fault: "shortPage", nth: 2, when: isRowPage });

    expect(await mirror("u_item", PAGES_OF_4)).toMatchObject({ outcome: "UNVERIFIED", rows: { copied: 12 } });
    await expectEqual("u_item");
  });

  test.for([{}, { countTimesOut: true }])(
    "pages come short while a new field is filled in (%j)",
    async (rules) => {
      const { simulator, instance, mirror, before, expectEqual } = await setUp([itemTable(numberedRows(20))]);
      simulator.setRules("u_item", rules);
      before(5, () => addLateField(instance));
      let asked = 0;
      const isEveryOtherAskForPage2 = ({ params, query }) =>
        params.sysparm_fields === "sys_id,u_late" && query.startsWith("sys_id>04") && asked++ % 2 === 0;
      simulator.inject({
        fault: "shortPage",
        times: Number.POSITIVE_INFINITY,
        when: isEveryOtherAskForPage2,
      });

      expect((await mirror("u_item", PAGES_OF_4)).unreadableFields).toEqual([]);
      await expectEqual("u_item");
    },
  );

  test("a new field is filled in where rows come in no steady order", async () => {
    const { simulator, instance, mirror, before, expectEqual } = await setUp([itemTable(numberedRows(40))]);
    simulator.setRules("u_item", { queryAcl: NO_QUERIES, unstableOrder: true });
    before(9, () => addLateField(instance));

    expect((await mirror("u_item", PAGES_OF_4)).phase).toBe("COMPLETE");
    await expectEqual("u_item");
  });

  test("a broken record that a backfill has met too is copied whole once it is mended", async () => {
    const { simulator, instance, mirror, runPass, before, expectEqual } = await setUp([
      itemTable(numberedRows(12)),
    ]);
    simulator.setRules("u_item", { brokenRows: ["10"] });
    before(2, () => addLateField(instance));
    const { pass, rows } = await mirror("u_item", PAGES_OF_4);
    expect(rows).toMatchObject({ copied: 11, failed: 1 });
    simulator.setRules("u_item", {});

    expect((await runPass(pass, PAGES_OF_4, { retry: {} })).phase).toBe("COMPLETE");
    await expectEqual("u_item");
  });
});

describe.skipIf(NO_POSTGRES)("a gap that is not there", () => {
  const isListing = ({ table, params }) => table === "u_item" && params.sysparm_limit === "40";

  test.for([
    ["other rows", 48],
    ["the same row of a single page", 3],
  ])("a copy and a listing both come short by %s", async ([, rows]) => {
    const { simulator, mirror, expectEqual } = await setUp([itemTable(numberedRows(rows))]);
    const faults = [isRowPage, isListing].map((when) =>
      simulator.inject({ fault: "shortPage", missingRows: 1, when }),
    );

    expect((await mirror("u_item", PAGES_OF_4)).phase).toBe("COMPLETE");

    expect(faults.map((fault) => fault.hits)).toEqual([1, 1]);
    await expectEqual("u_item");
  });

  test("a row is missed by the first listings, which come in no steady order and lack hidden rows too", async () => {
    const { simulator, mirror } = await setUp([itemTable(numberedRows(60))]);
    const rules = { queryAcl: NO_QUERIES, unstableOrder: true };
    let listings = 0;
    simulator.beforeRequest((request) => {
      if (isListing(request) && !request.query && !request.params.sysparm_offset) listings++;
      const missed = listings <= 1 ? ["20", "30"] : listings <= 3 ? ["30"] : [];
      simulator.setRules("u_item", { ...rules, hiddenRows: ["10", ...missed] });
    });

    expect((await mirror("u_item", PAGES_OF_4)).rows).toMatchObject({ copied: 59, unreadable: 1 });
  });

  test("a record is fetched on its own from an instance that sends only the fields that are named", async () => {
    const { simulator, mirror, expectEqual } = await setUp([itemTable(numberedRows(8))]);
    simulator.setRules("u_item", { queryAcl: NO_QUERIES, onlySysIdUnlessNamed: true });
    simulator.inject({ fault: "shortPage", when: ({ params }) => params.sysparm_offset === "4" });

    expect((await mirror("u_item", PAGES_OF_4)).phase).toBe("COMPLETE");

    expect(simulator.requests.filter((request) => request.sysId)).not.toEqual([]);
    await expectEqual("u_item");
  });

  test.for([
    ["hidden", { hiddenRows: ["08"], brokenRows: ["03"] }, ["03"]],
    ["broken", { brokenRows: ["03", "08"] }, ["03", "08"]],
  ])("a condition on ids is dropped, and the record that comes instead is %s", async ([, rules, failed]) => {
    const { simulator, archive, mirror, ids } = await setUp([itemTable(numberedRows(8))]);
    simulator.setRules("u_item", { ...rules, queryAcl: { ...NO_QUERIES, response: "drop" } });

    const { pass } = await mirror("u_item", PAGES_OF_4);

    expect(await ids("u_item")).toEqual(["01", "02", "04", "05", "06", "07"]);
    expect((await archive.listFailures([pass.id], { limit: 10 })).map((row) => row.sysId)).toEqual(failed);
  });

  test("the list of tables comes short twice", async () => {
    const { simulator, mirror } = await setUp([itemTable(numberedRows(3))]);
    const when = ({ query }) => query === "ORDERBYsys_id";
    simulator.inject({ fault: "shortPage", table: "sys_db_object", missingRows: 100, times: 2, when });

    expect((await mirror("u_item")).phase).toBe("COMPLETE");
  });

  test("a broken record fails once, although every class's reading meets it", async () => {
    const { simulator, mirror } = await setUp([
      ...family(),
      { name: "u_crash", parent: "u_bug", rows: rowsOf("c", 2) },
    ]);
    simulator.setRules("u_work", { queryAcl: NO_QUERIES, brokenRows: ["c01"] });

    expect((await mirror("u_work")).rows).toMatchObject({ counted: 11, copied: 10, failed: 1, churned: 0 });
  });

  test.for([
    { queryAcl: NO_QUERIES },
    { queryAcl: { ...NO_QUERIES, response: "drop" } },
    { queryAcl: NO_QUERIES, aggregateForbidden: true },
  ])("a hidden row counts once, although its parent class's reading meets it too (%j)", async (rules) => {
    const { simulator, instance, mirror } = await setUp(family());
    instance.insert("u_work", { sys_id: "a01" });
    simulator.setRules("u_work", { ...rules, hiddenRows: ["b02", "d03", "d04"] });

    const { rows } = await mirror("u_work");

    expect(rows).toEqual({ counted: 10, copied: 7, unreadable: 3, failed: 0, unexplained: 0, churned: 0 });
  });
});
