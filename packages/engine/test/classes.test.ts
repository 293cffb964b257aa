import { describe, expect, test } from "vitest";
import { deferred, NO_POSTGRES, SERVERS, setUp } from "./harness.ts";

const rowsOf = (prefix, count, values) =>
  Array.from({ length: count }, (_, index) => ({
    sys_id: `${prefix}${index}`,
    u_title: `${prefix} ${index}`,
    ...values,
  }));

const family = (extensionModel = "hierarchy") => [
  { name: "u_work", extensionModel, fields: { u_title: "string" }, rows: rowsOf("a", 2) },
  { name: "u_bug", parent: "u_work", fields: { u_code: "integer" }, rows: rowsOf("b", 5, { u_code: "7" }) },
  {
    name: "u_crash",
    parent: "u_bug",
    fields: { u_dump: "string" },
    rows: rowsOf("c", 3, { u_dump: "core" }),
  },
  { name: "u_idea", parent: "u_work", fields: { u_code: "string" }, rows: rowsOf("d", 4, { u_code: "007" }) },
  { name: "u_unused", parent: "u_work", fields: { u_none: "boolean" } },
];
const WITH_ROWS = ["u_work", "u_bug", "u_crash", "u_idea"];

describe.for(SERVERS)("families on %s", (engine) => {
  describe.for(["hierarchy", "partition", "class"])("stored by %s", (model) => {
    test("each class has a view with its own fields and types, and its subclasses' rows", async () => {
      const { mirror, query, ids, expectEqual } = await setUp(family(model), { engine });

      expect(await mirror("u_work", { KeysetPageSize: 2 })).toMatchObject({
        phase: "COMPLETE",
        rows: { copied: 14 },
      });

      await expectEqual(...WITH_ROWS);
      expect(await ids("u_unused")).toEqual([]);
      expect(await query("SELECT SUM(u_code) AS total FROM u_bug")).toEqual([{ total: "35" }]);
      expect(await query("SELECT DISTINCT u_code FROM u_idea")).toEqual([{ u_code: "007" }]);
      expect(Object.keys((await query("SELECT * FROM u_work"))[0])).not.toContain("u_code");
    });

    test("a subclass alone makes no view of its parent, which can be added later", async () => {
      const { mirror, ids, expectEqual } = await setUp(family(model), { engine });

      await mirror("u_bug");
      await expectEqual("u_bug", "u_crash");
      await expect(ids("u_work")).rejects.toThrow(/exist/);
      await expect(ids("u_idea")).rejects.toThrow(/exist/);

      await mirror("u_work");
      await expectEqual(...WITH_ROWS);
    });

    test.for([
      ["every row", () => true],
      ["one row", (row) => row.sys_id === "b1"],
    ])("a class that is withheld from %s takes nothing from the archive", async ([, isWithheld]) => {
      const { simulator, mirror, expectEqual } = await setUp(family(model), { engine });
      await mirror("u_work");
      const hiddenFields = (row) => (isWithheld(row) ? ["sys_class_name"] : []);
      simulator.setRules("u_work", { aggregateForbidden: true, hiddenFields });

      expect((await mirror("u_work")).phase).toBe("COMPLETE_WITH_WARNINGS");
      await expectEqual(...WITH_ROWS);
    });

    test("a record that changes class is there once, in its new class", async () => {
      const { instance, mirror, expectEqual } = await setUp(family(model), { engine });
      await mirror("u_work");
      instance.changeClass("u_work", "b1", "u_idea", { u_code: "was a bug" });

      expect((await mirror("u_work")).phase).toBe("COMPLETE");
      await expectEqual(...WITH_ROWS);
    });
  });
});

test.for(SERVERS)(
  "a record that was read in two classes in one millisecond is there once on %s",
  async (engine) => {
    const { instance, mirror, query, ids } = await setUp(family("class"), { engine });
    await mirror("u_work");
    instance.changeClass("u_work", "b1", "u_idea");
    await mirror("u_idea");
    await query(
      "INSERT INTO _firn_d_u_unused (sys_id, _firn_read_at_ms) SELECT sys_id, _firn_read_at_ms FROM _firn_d_u_idea WHERE sys_id = 'b1'",
    );

    await mirror("u_crash");

    expect((await ids("u_work")).filter((id) => id === "b1")).toHaveLength(1);
  },
);

describe.skipIf(NO_POSTGRES)("classes that cannot be read as such", () => {
  test("rows with an empty or unknown class come through the parent, and are reported", async () => {
    const { instance, mirror, expectEqual } = await setUp(family());
    instance.insert("u_work", { sys_id: "e1", sys_class_name: "" });
    instance.insert("u_work", { sys_id: "e2", sys_class_name: "u_removed_plugin" });

    const report = await mirror("u_work");

    await expectEqual(...WITH_ROWS);
    expect(report).toMatchObject({ phase: "COMPLETE_WITH_WARNINGS", rows: { counted: 16, copied: 16 } });
    expect(report.lastError).toMatch(/1 row without a class/);
    expect(report.lastError).toMatch(/1 row of class u_removed_plugin/);
  });

  test("a forbidden class comes through its nearest readable ancestor", async () => {
    const { simulator, mirror, query, expectEqual } = await setUp(family());
    simulator.setRules("u_crash", { forbidden: true });

    const report = await mirror("u_work");

    await expectEqual("u_work", "u_bug", "u_idea");
    expect(await query("SELECT DISTINCT u_dump FROM u_crash")).toEqual([{ u_dump: null }]);
    expect(report.phase).toBe("COMPLETE_WITH_WARNINGS");
    expect(report.lastError).toMatch(
      /3 rows of class u_crash, which this account may not read, came through u_bug/,
    );
  });

  test.for([
    ["the Aggregate API is forbidden", { aggregateForbidden: true }],
    [
      "the class may not be queried",
      { queryAcl: { deny: ["match"], response: "forbid", fields: ["sys_class_name"] } },
    ],
    [
      "conditions on the class are dropped",
      { queryAcl: { deny: ["match"], response: "drop", fields: ["sys_class_name"] } },
    ],
    ["every condition is dropped", { queryAcl: { deny: ["match", "range", "sort"], response: "drop" } }],
    ["every condition is forbidden", { queryAcl: { deny: ["match", "range", "sort"], response: "forbid" } }],
  ])("classes keep their fields when %s", async ([, rules]) => {
    const { simulator, mirror, expectEqual } = await setUp(family());
    simulator.setRules("u_work", rules);

    const report = await mirror("u_work", { KeysetPageSize: 3 });

    await expectEqual(...WITH_ROWS);
    expect(report).toMatchObject({ phase: "COMPLETE", rows: { counted: 14, copied: 14, churned: 0 } });
  });

  test("a class whose rows are all hidden is accounted for without the Aggregate API", async () => {
    const { simulator, mirror } = await setUp(family());
    simulator.setRules("u_work", {
      aggregateForbidden: true,
      hiddenRows: (row) => row.sys_class_name === "u_idea",
    });

    expect((await mirror("u_work")).rows).toMatchObject({
      counted: 14,
      copied: 10,
      unreadable: 4,
      unexplained: 0,
    });
  });

  test("says so when the class of rows is withheld altogether", async () => {
    const { simulator, mirror, ids } = await setUp(family());
    simulator.setRules("u_work", { aggregateForbidden: true, hiddenFields: ["sys_class_name"] });

    const report = await mirror("u_work");

    expect(await ids("u_work")).toHaveLength(14);
    expect(report.lastError).toMatch(/cannot read sys_class_name/);
  });

  test("a record that moves into a class which has been read already is found", async () => {
    const { instance, plan, runPass, before, expectEqual } = await setUp(family());
    const pass = await plan("u_work");
    const isOfIdeas = (request) => request.table === "u_idea";
    const bugsAreRead = deferred();
    before(
      1,
      () => bugsAreRead.promise.then(() => instance.changeClass("u_work", "d1", "u_bug", { u_code: "1" })),
      isOfIdeas,
    );
    const onProgress = ({ className, phase }) =>
      className === "u_bug" && phase === "COMPLETE" && bugsAreRead.resolve();

    expect((await runPass(pass, {}, { onProgress })).phase).toBe("COMPLETE");
    await expectEqual(...WITH_ROWS);
  });

  test.for([false, true])(
    "reads all domains (the Aggregate API sees fewer: %s)",
    async (aggregateIgnoresNoDomain) => {
      const [work, ...subclasses] = family();
      const domains = { visible: ["mine"], mayQueryAll: true, aggregateIgnoresNoDomain };
      const { instance, mirror, expectEqual } = await setUp(
        [{ ...work, fields: { ...work.fields, sys_domain: "domain_id" } }, ...subclasses],
        { conditions: { domains } },
      );
      instance.insert("u_unused", { sys_id: "f1", sys_domain: "theirs", u_none: "true" });

      expect((await mirror("u_work")).rows).toMatchObject({ counted: 15, copied: 15 });
      await expectEqual("u_work", "u_unused");
    },
  );
});
