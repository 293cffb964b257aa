import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sql } from "../../src/index.ts";
import { createTable, edit, failureOf, ID, KINDS, readRows, times } from "../fixtures.ts";

/** Text that no engine can compress. */
const noise = (length, seed) =>
  createHash("shake256", { outputLength: length }).update(String(seed)).digest("base64url").slice(0, length);

/** Lengths on both sides of those at which the engines move a value out of the page. */
const TEXT_LENGTHS = [12, 19, 23, 24, 40, 41, 255, 1000];

function cell(kind, length, seed, limits) {
  const digits = (max) => "7".repeat(Math.min(max, length > 23 ? length : 40));
  return {
    key: () => noise(Math.min(length, limits.keyMaxChars), seed),
    name: () => noise(Math.min(length, limits.nameMaxChars), seed),
    // The longest is one that PostgreSQL compresses to stay in the page.
    text: () => (length === 1000 ? String(seed % 10).repeat(length) : noise(length, seed)),
    integer: () => digits(limits.integer.wholeDigits - 1),
    decimal: () => digits(limits.decimal.wholeDigits),
    bigint: () => String(seed),
    boolean: () => "true",
    timestamp: () => "2024-02-29 23:59:59",
    date: () => "2024-02-29",
    time: () => "23:59:59",
  }[kind]();
}

/** Takes columns until a budget is used up. The row to plan for fills those that `isFilled` picks. */
function planToBudgets(limits, kindAt, { isFilled = (_) => true, nameLength = 8 } = {}) {
  const used = limits.rowBudgets.map(({ cost }) => cost.key.filled);
  const columns = [];
  for (let index = 0; ; index++) {
    const kind = kindAt(index);
    const isOver = limits.rowBudgets.map(({ cost, max }, budget) => {
      used[budget] += cost[kind][isFilled(index) ? "filled" : "empty"];
      return used[budget] > max;
    });
    if (isOver.includes(true)) return columns;
    columns.push({ name: `c${index}`.padEnd(nameLength, "_"), kind, isFilled: isFilled(index) });
  }
}

export function widthTests(fixture) {
  async function expectToFit(kindAt, options = {}) {
    const { database } = fixture;
    const columns = planToBudgets(database.limits, kindAt, options);
    const table = await createTable(database, options.growsBy ? columns.slice(0, 1) : columns);
    const all = [ID, ...columns];
    const rowsWith = (lengths) =>
      lengths.map((length, row) => [
        `${row}`.padEnd(database.limits.keyMaxChars, "語"),
        ...columns.map(({ kind, isFilled }, index) =>
          isFilled ? cell(kind, length, index + length, database.limits) : null,
        ),
      ]);
    if (options.growsBy) {
      await table.insert([["~", null]]);
      for (let count = 0; count < all.length; ) {
        count += options.growsBy;
        await edit(database, (editor) =>
          editor.ensureTable({ name: table.name, columns: all.slice(0, count), primaryKey: ["id"] }),
        );
      }
    }

    await database.transaction((t) =>
      t.insert({ table: table.name, columns: all, rows: rowsWith(TEXT_LENGTHS) }),
    );
    // Replacing every value of a full row is what strains the undo log.
    const replaced = rowsWith(TEXT_LENGTHS.toReversed());
    await table.upsert(replaced, { columns: all });
    expect((await table.read()).slice(0, replaced.length)).toEqual(replaced);
    return columns.length;
  }

  test.each(KINDS)("a table planned up to its budgets holds full rows of %s", async (kind) => {
    expect(await expectToFit(() => kind)).toBeGreaterThan(25);
  });

  test.each([1, 2, 3])("so does mix %i of all kinds", (seed) => {
    const kinds = fc.sample(fc.constantFrom(...KINDS), { numRuns: 2000, seed });
    return expectToFit((index) => kinds[index]);
  });

  test("so do kinds in the order that needs most padding", () =>
    expectToFit((index) => ["boolean", "timestamp", "boolean", "text"][index % 4]));

  test.each(["text", "key", "date"])("so does a table of %s of which each row fills a tenth", (kind) =>
    expectToFit(() => kind, { isFilled: (index) => index % 10 === 0 }),
  );

  test("so does a table with the longest names", () =>
    expectToFit(() => "boolean", { nameLength: fixture.database.limits.identifierMaxBytes }));

  test.each(["text", "key", "decimal"])("so does a table of %s that grew to its budgets", (kind) =>
    expectToFit(() => kind, { growsBy: 37 }),
  );

  test("so does a table whose dropped columns were replaced", async () => {
    const { database } = fixture;
    const columns = planToBudgets(database.limits, () => "text");
    const table = await createTable(database, columns);
    await table.insert([["a", ...columns.map((_, index) => noise(40, index))]]);
    const all = [
      ID,
      ...columns.map((column, index) => (index % 2 ? column : { ...column, name: `new${index}` })),
    ];
    await edit(database, async (editor) => {
      await editor.dropColumns(
        table.name,
        columns.filter((_, index) => index % 2 === 0).map(({ name }) => name),
      );
      await editor.ensureTable({ name: table.name, columns: all, primaryKey: ["id"] });
    });
    const rows = [23, 40].map((length) => [
      length === 23 ? "a" : "b",
      ...columns.map((_, index) => noise(length, index)),
    ]);
    await table.upsert(rows, { columns: all });
    expect(await table.read()).toHaveLength(2);
  });

  test("a row or a table far past the budgets is too large", async () => {
    const { database } = fixture;
    const columns = times(2 * planToBudgets(database.limits, () => "text").length, (index) => ({
      name: `c${index}`,
      kind: "text",
    }));
    const write = createTable(database, columns).then((table) =>
      table.insert([["a", ...columns.map((_, index) => noise(23, index))]]),
    );
    expect(await failureOf(write)).toMatchObject({ kind: "rowTooLarge" });
    const tooMany = times(1700, (index) => ({ name: `c${index}`, kind: "boolean" }));
    expect(await failureOf(createTable(database, tooMany))).toMatchObject({ kind: "rowTooLarge" });
  });

  test.each(["text", "key", "name", "decimal"])(
    "a union may have as many %s columns as the limit says",
    async (kind) => {
      const { database } = fixture;
      const { viewMaxColumns, identifierMaxBytes } = database.limits;
      const table = await createTable(database, [{ name: "value", kind }]);
      await table.insert([["a", "1"]]);
      const columns = times(viewMaxColumns - 1, (index) => ({
        name: `c${index}`.padEnd(identifierMaxBytes, "_"),
        kind,
      }));
      const branch = (id, value) =>
        sql`SELECT ${id}, ${sql.join(columns.map(({ name }) => sql`${value} AS ${sql.id(name)}`))} FROM ${table.relation}`;
      const select = sql`${branch(sql`id`, sql`value`)} UNION ALL ${branch("b", sql.typedNull(kind))}`;
      await edit(database, (editor) =>
        editor.replaceView({ name: `widest_${kind}`, columns: [ID, ...columns], select }),
      );
      expect(await readRows(database, `widest_${kind}`)).toEqual([
        ["a", ...columns.map(() => "1")],
        ["b", ...columns.map(() => null)],
      ]);
    },
  );
}
