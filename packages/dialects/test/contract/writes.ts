import { expect, test } from "vitest";
import { sql } from "../../src/index.ts";
import { columnsOf, createTable, edit, failureOf, ID, times } from "../fixtures.ts";

const idOf = (index) => String(index).padStart(5, "0");

export function writeTests(fixture) {
  test.each([1, 1500])("an upsert of %i rows keeps the columns that it does not name", async (count) => {
    const table = await createTable(fixture.database, columnsOf({ cost: "decimal", note: "text" }));
    await table.insert(times(count, (index) => [idOf(index), "120", "old"]));
    const columns = [...columnsOf({ note: "text" }), ID];
    await table.upsert(
      times(count, (index) => [null, idOf(index)]),
      { columns },
    );
    await table.upsert([["new", "x"]], { columns });
    expect(await table.read()).toEqual([
      ...times(count, (index) => [idOf(index), "120", null]),
      ["x", null, "new"],
    ]);
  });

  test.each([0, 1500])("the greater version stays, beside %i other rows", async (others) => {
    const table = await createTable(fixture.database, columnsOf({ a: "text", version: "bigint", z: "text" }));
    const row = (id, text, version) => [id, text, version, text];
    await table.insert([
      row("a", "old", "10"),
      row("b", "old", "9"),
      row("c", "old", "8"),
      row("d", "old", null),
    ]);
    const ids = ["a", "b", "c", "d", "e", ...times(others, (index) => `z${index}`)];
    await table.upsert(
      ids.map((id) => row(id, "new", "9")),
      { versionColumn: "version" },
    );
    expect((await table.read()).slice(0, 5)).toEqual([
      row("a", "old", "10"),
      ...["b", "c", "d", "e"].map((id) => row(id, "new", "9")),
    ]);
  });

  test("a primary key may be two names and a key, each at its longest", async () => {
    const { database } = fixture;
    const columns = columnsOf({ a: "name", b: "name", c: "key", value: "text" });
    const key = ["a", "b", "c"];
    const longest = [128, 128, 64].map((length) =>
      times(length, (i) => String.fromCharCode(0x4e00 + i * 37)).join(""),
    );
    await edit(database, (editor) => editor.ensureTable({ name: "composite", columns, primaryKey: key }));
    await database.transaction(async (transaction) => {
      const upsert = (rows) => transaction.upsert({ table: "composite", columns, key, rows });
      await upsert([
        [...longest, "1"],
        [longest[0], "other", longest[2], "2"],
      ]);
      await upsert([[...longest, "3"]]);
    });
    const stored = await database.query(sql`SELECT value FROM ${sql.relation("composite")} ORDER BY value`);
    expect(stored).toEqual([{ value: "2" }, { value: "3" }]);
  });

  test("an upsert of keys alone adds the missing ones", async () => {
    const table = await createTable(fixture.database, columnsOf({ note: "text" }));
    await table.insert([["a", "kept"]]);
    await table.upsert([["a"], ["b"]], { columns: [ID] });
    expect(await table.read()).toEqual([
      ["a", "kept"],
      ["b", null],
    ]);
  });

  test("inserting a key that exists is a conflict, and changes nothing", async () => {
    const table = await createTable(fixture.database, columnsOf({ note: "text" }));
    await table.insert([["secret-id", "kept"]]);
    const error = await failureOf(
      table.insert([
        ["b", "new"],
        ["secret-id", "new"],
      ]),
    );
    expect(error.kind).toBe("conflict");
    expect(error.message).not.toContain("secret-id");
    expect(await table.read()).toEqual([["secret-id", "kept"]]);
  });

  test("a row without its key is refused", async () => {
    const table = await createTable(fixture.database, columnsOf({ note: "text" }));
    expect(await failureOf(table.insert([[null, "x"]]))).toMatchObject({ kind: "rejectedRow" });
    expect(await failureOf(table.upsert([[null, "x"]]))).toMatchObject({ kind: "rejectedRow" });
  });

  test.each([
    [50, 43],
    [500, 140],
  ])("%i rows of %i columns meet no limit on parameters", async (count, width) => {
    const table = await createTable(
      fixture.database,
      times(width, (index) => ({ name: `c${index}`, kind: "text" })),
    );
    const rows = times(count, (row) => [idOf(row), ...times(width, (column) => `${row}/${column}`)]);
    await table.upsert(rows);
    expect(await table.read()).toEqual(rows);
  });

  test("one transaction takes several large upserts at once, and empty batches", async () => {
    const tables = [await createTable(fixture.database, []), await createTable(fixture.database, [])];
    const rows = times(2500, (index) => [idOf(index)]);
    await fixture.database.transaction((transaction) =>
      Promise.all(
        tables.flatMap(({ name: table, columns }) => [
          transaction.insert({ table, columns, rows: [] }),
          transaction.upsert({ table, columns, rows, key: ["id"] }),
        ]),
      ),
    );
    for (const table of tables) expect(await table.read()).toEqual(rows);
  });

  test("execute counts the rows that it matched, changed or not", async () => {
    const table = await createTable(fixture.database, columnsOf({ n: "bigint" }));
    await table.insert([
      ["a", "1"],
      ["b", "2"],
    ]);
    const touch = (least) =>
      fixture.database.execute(sql`UPDATE ${table.relation} SET n = n WHERE n >= ${least}`);
    expect([await touch(1), await touch(2), await touch(3)]).toEqual([2, 1, 0]);
  });

  test("a missing table or column is named as such", async () => {
    const table = await createTable(fixture.database, []);
    for (const call of [
      () => fixture.database.query(sql`SELECT * FROM ${sql.relation("absent")}`),
      () => table.upsert([["a", "x"]], { columns: [ID, { name: "absent", kind: "text" }] }),
      () => fixture.database.transaction((t) => t.insert({ table: "absent", columns: [ID], rows: [["a"]] })),
    ]) {
      expect(await failureOf(call())).toMatchObject({
        kind: "missingRelation",
        message: expect.stringContaining("absent"),
      });
    }
  });
}
