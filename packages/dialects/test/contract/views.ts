import { expect, test } from "vitest";
import { sql } from "../../src/index.ts";
import { columnsOf, createTable, edit, failureOf, ID, KINDS, readRows, times } from "../fixtures.ts";

const VALUES = [
  "k",
  "n",
  "t",
  "-7",
  "1.5",
  "9007199254740993",
  "true",
  "2024-02-29 01:02:03",
  "2024-02-29",
  "01:02:03",
];

export function viewTests(fixture) {
  const define = (name, columns, select) =>
    edit(fixture.database, (editor) => editor.replaceView({ name, columns, select }));

  test("a union of 300 branches with typed NULLs keeps every kind", async () => {
    const table = await createTable(
      fixture.database,
      KINDS.map((kind) => ({ name: kind, kind })),
    );
    await table.insert([["a", ...VALUES]]);
    const nulls = sql.join(KINDS.map(sql.typedNull));
    const branches = times(299, (index) => sql`SELECT ${`b${index}`} AS id, ${nulls} FROM ${table.relation}`);
    await define(
      "wide_union",
      table.columns,
      sql.join([...branches, sql`SELECT * FROM ${table.relation}`], sql` UNION ALL `),
    );
    const rows = await readRows(fixture.database, "wide_union");
    expect(rows).toHaveLength(300);
    expect(rows.slice(0, 2)).toEqual([
      ["a", ...VALUES],
      ["b0", ...KINDS.map(() => null)],
    ]);
  });

  test("a view may join, filter by oneOf and hold a subquery", async () => {
    const main = await createTable(fixture.database, columnsOf({ class: "name" }));
    const companion = await createTable(fixture.database, columnsOf({ note: "text" }));
    await main.insert([
      ["a", "it's\\?"],
      ["b", "incident"],
      ["c", "problem"],
    ]);
    await companion.insert([["a", "joined"]]);
    await define(
      "joined",
      [ID, ...columnsOf({ note: "text", total: "bigint" })],
      sql`SELECT m.id, c.note, (SELECT COUNT(*) FROM ${main.relation}) FROM ${main.relation} m
        LEFT JOIN ${companion.relation} c ON c.id = m.id WHERE ${sql.oneOf(sql`m.class`, ["it's\\?", "incident"])}`,
    );
    expect(await readRows(fixture.database, "joined")).toEqual([
      ["a", "joined", "3"],
      ["b", null, "3"],
    ]);
  });

  test("a view over ours survives new, renamed and retyped columns", async () => {
    const { database } = fixture;
    const table = await createTable(database, columnsOf({ n: "integer", t: "text", d: "date" }));
    await table.insert([["a", "1", "one", "2024-02-29"]]);
    const redefine = (kinds, list) =>
      define("drifting", [ID, ...columnsOf(kinds)], sql`SELECT id, ${list} FROM ${table.relation}`);
    await redefine({ x: "integer" }, sql`n`);
    await database.execute(
      sql`CREATE VIEW ${sql.relation("theirs")} AS SELECT id FROM ${sql.relation("drifting")}`,
    );

    for (const [kinds, list, expected] of [
      [{ x: "integer", y: "text" }, sql`n, t`, { x: "1", y: "one" }],
      [{ y: "integer", x: "text" }, sql`n, t`, { y: "1", x: "one" }],
      [{ y: "date", x: "text", z: "integer" }, sql`d, t, n`, { y: "2024-02-29", x: "one", z: "1" }],
    ]) {
      await redefine(kinds, list);
      expect(await database.query(sql`SELECT * FROM ${sql.relation("drifting")}`)).toEqual([
        { id: "a", ...expected },
      ]);
      expect(await readRows(database, "theirs")).toEqual([["a"]]);
    }
  });

  test("a view never takes the place of a table", async () => {
    const table = await createTable(fixture.database, []);
    await table.insert([["kept"]]);
    expect(await failureOf(define(table.name, [ID], sql`SELECT ${"x"} AS id`))).toMatchObject({
      kind: "other",
    });
    expect(await table.read()).toEqual([["kept"]]);
  });
}
