import { describe, expect, test } from "vitest";
import { itemTable, numberedRows, SERVERS, setUp } from "./harness.ts";

const verbatim = async (archive, pass) =>
  (await archive.listVerbatim([pass.id], { limit: 100 })).map((it) => [
    it.sysId,
    it.field,
    JSON.parse(it.valueJson),
  ]);

describe.for(SERVERS)("values that do not fit %s", (engine) => {
  test("NUL and a lone surrogate are substituted and kept, beside a whole emoji", async () => {
    const texts = { 7: "log\u0000end", 8: "ok \ud83d 😀" };
    const rows = numberedRows(50, (number) => ({ u_name: texts[number] ?? "plain 😀" }));
    const { archive, mirror, query } = await setUp([itemTable(rows)], { engine });

    const report = await mirror("u_item");

    const stored = (await query("SELECT u_name FROM u_item ORDER BY sys_id")).map((row) => row.u_name);
    expect(stored).toHaveLength(50);
    expect(stored.slice(5, 8)).toEqual([
      "plain 😀",
      engine === "postgres" ? "log␀end" : texts[7],
      "ok \ufffd 😀",
    ]);
    expect(await verbatim(archive, report.pass)).toEqual([
      ...(engine === "postgres" ? [["07", "u_name", texts[7]]] : []),
      ["08", "u_name", texts[8]],
    ]);
    expect(report.phase).toBe("COMPLETE_WITH_WARNINGS");
  });

  test("numbers are exact, or else in the ledger", async () => {
    const rows = [
      { sys_id: "01", u_count: "17763811500", u_amount: "1234567890123456.7891" },
      { sys_id: "02", u_count: "2.5", u_amount: "0.00000000001" },
    ];
    const { archive, mirror, query } = await setUp(
      [itemTable(rows, { u_count: "integer", u_amount: "decimal" })],
      { engine },
    );

    const { pass } = await mirror("u_item");

    const stored = await query("SELECT u_count, u_amount FROM u_item ORDER BY sys_id");
    const expected = {
      postgres: [rows.map(({ u_count, u_amount }) => ({ u_count, u_amount })), []],
      mariadb: [
        [
          { u_count: "17763811500", u_amount: "1234567890123456.7891000000" },
          { u_count: null, u_amount: null },
        ],
        [
          ["02", "u_amount", "0.00000000001"],
          ["02", "u_count", "2.5"],
        ],
      ],
    };
    expect([stored, await verbatim(archive, pass)]).toEqual(expected[engine]);
  });

  test("a malformed value is NULL and kept, until the field is read with another", async () => {
    const rows = [{ sys_id: "01", u_name: "kept", u_amount: "1,250.00 USD", u_when: "0000-00-00 00:00:00" }];
    const fields = { u_amount: "decimal", u_when: "glide_date_time" };
    const { simulator, instance, archive, mirror, query } = await setUp([itemTable(rows, fields)], {
      engine,
    });

    const report = await mirror("u_item");

    expect(await query("SELECT u_name, u_amount, u_when FROM u_item")).toEqual([
      { u_name: "kept", u_amount: null, u_when: null },
    ]);
    expect(report).toMatchObject({
      phase: "COMPLETE_WITH_WARNINGS",
      verbatimValues: 2,
      rows: { copied: 1, failed: 0 },
    });
    expect(await verbatim(archive, report.pass)).toEqual([
      ["01", "u_amount", "1,250.00 USD"],
      ["01", "u_when", "0000-00-00 00:00:00"],
    ]);

    instance.update("u_item", "01", { u_amount: "1250" });
    simulator.setRules("u_item", { hiddenFields: ["u_when"] });
    await mirror("u_item");
    expect(await query("SELECT field FROM _firn_verbatim")).toEqual([{ field: "u_when" }]);
  });

  test("names that are reserved, long, or hold $ and quotes", async () => {
    const long = (end) => `u_${"x".repeat(77)}${end}`;
    const names = [
      "order",
      "select",
      "xmin",
      "db_row_id",
      "u_a$b",
      'u_"quoted"',
      "u_it's",
      "u_`tick`",
      "u_what?",
      "_firn_class",
      long("a"),
      long("b"),
    ];
    const fields = Object.fromEntries(names.map((name) => [name, "string"]));
    const rows = [{ sys_id: "01", ...Object.fromEntries(names.map((name) => [name, name])) }];
    const tables = ["group", "u_a$b", "u_it's", long("a"), long("b")];
    const { mirror, query } = await setUp(
      tables.map((name) => ({ name, fields, rows })),
      { engine },
    );
    for (const table of tables) expect((await mirror(table)).phase).toBe("COMPLETE");

    const views = await query("SELECT name, table_name, columns FROM _firn_views");
    expect(views.map((view) => view.table_name).sort()).toEqual(tables.toSorted());
    for (const view of views) {
      const [row] = await query(
        `SELECT * FROM ${engine === "postgres" ? `"${view.name}"` : `\`${view.name}\``}`,
      );
      const columnOf = new Map(JSON.parse(view.columns).map(({ name, column }) => [name, column]));
      expect(names.map((name) => row[columnOf.get(name)])).toEqual(names);
      expect(row.order).toBe("order");
    }
  });
});
