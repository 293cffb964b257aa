import { expect, test } from "vitest";
import { sql } from "../../src/index.ts";
import { columnsOf, createTable, edit, failureOf, readRows, times } from "../fixtures.ts";

const AWKWARD = [
  "select",
  "Order",
  "a$1",
  "$&",
  "why?",
  "it's",
  'say "x"',
  "tick`",
  "[box]",
  "a.b c",
  "%s\\",
  "@p1",
  "größe",
  "stored",
];

export function nameTests(fixture) {
  async function expectNameToWork(name, viewName) {
    const { database } = fixture;
    const table = await createTable(database, [{ name, kind: "key" }], name);
    await table.insert([["a", "1"]]);
    await table.upsert([["a", "2"]]);
    await table.upsert(times(1100, (index) => [`b${index}`, "3"]));
    await edit(database, async (editor) => {
      await editor.ensureIndex({ name: `${viewName.slice(1)}i`, table: name, columns: [name] });
      const select = sql`SELECT id, ${sql.id(name)} FROM ${table.relation} WHERE ${sql.id(name)} = ${"2"}`;
      await editor.replaceView({ name: viewName, columns: table.columns, select });
      expect(await editor.columnNames(viewName)).toEqual(["id", name]);
      expect(await editor.findRelations([name])).toEqual([{ name, type: "table" }]);
    });
    expect(await readRows(database, viewName)).toEqual([["a", "2"]]);
  }

  test.each(AWKWARD)("a table, column, index and view may be called %s", (name) =>
    expectNameToWork(name, `v ${name}`),
  );

  test("names may be as long as the limit", () => {
    const { identifierMaxBytes } = fixture.database.limits;
    return expectNameToWork("t".repeat(identifierMaxBytes), "v".repeat(identifierMaxBytes));
  });

  test("a longer name is refused, not shortened", async () => {
    const name = "n".repeat(fixture.database.limits.identifierMaxBytes + 1);
    const error = await failureOf(createTable(fixture.database, columnsOf({ [name]: "text" })));
    expect(error.message).toContain("cannot be a name");
  });
}
