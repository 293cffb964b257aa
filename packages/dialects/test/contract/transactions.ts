import { expect, test } from "vitest";
import { sql } from "../../src/index.ts";
import { columnsOf, createTable, failureOf, gate, times } from "../fixtures.ts";

export function transactionTests(fixture) {
  const add = (transaction, { name, columns }, id) =>
    transaction.insert({ table: name, columns, rows: [[id]] });

  test("commits when its work resolves, and rolls back when it throws", async () => {
    const table = await createTable(fixture.database, []);
    const problem = new Error("mine");
    expect(await fixture.database.transaction((t) => add(t, table, "a").then(() => 7))).toBe(7);
    const failing = fixture.database.transaction((t) =>
      add(t, table, "b").then(() => Promise.reject(problem)),
    );
    expect(await failureOf(failing)).toBe(problem);
    expect(await table.read()).toEqual([["a"]]);
  });

  test("never commits after a failure that its work caught", async () => {
    const table = await createTable(fixture.database, []);
    const careless = fixture.database.transaction(async (transaction) => {
      await add(transaction, table, "a");
      await transaction.query(sql`SELECT absent FROM ${table.relation}`).catch(() => {});
    });
    expect(await failureOf(careless)).toMatchObject({ kind: "missingRelation" });
    expect(await table.read()).toEqual([]);
  });

  test("takes no statement after it has ended", async () => {
    const table = await createTable(fixture.database, []);
    const leaked = await fixture.database.transaction(async (transaction) => transaction);
    expect((await failureOf(add(leaked, table, "a"))).message).toContain("ended");
    expect(await table.read()).toEqual([]);
  });

  test("runs its work again after a conflict", async () => {
    const table = await createTable(fixture.database, []);
    await table.insert([["1"]]);
    let attempts = 0;
    await fixture.database.transaction((transaction) => add(transaction, table, String(++attempts)));
    expect(await table.read()).toEqual([["1"], ["2"]]);
  });

  test("more transactions than connections all land", async () => {
    const table = await createTable(fixture.database, columnsOf({ n: "bigint" }));
    await table.insert([["a", "0"]]);
    const increment = (transaction) => transaction.execute(sql`UPDATE ${table.relation} SET n = n + 1`);
    await Promise.all(times(40, () => fixture.database.transaction(increment, { tag: "shared" })));
    expect(await table.read()).toEqual([["a", "40"]]);
  });

  test("a tagged transaction of this process can be ended, and earlier commits stay", async () => {
    const table = await createTable(fixture.database, []);
    await table.insert([["before"]]);
    const written = gate();
    const stuck = failureOf(
      fixture.database.transaction(
        async (transaction) => {
          await add(transaction, table, "stuck");
          written.open();
          await gate().opened;
        },
        { tag: "shard 1" },
      ),
    );
    await written.opened;
    await fixture.database.endTransactions("shard 1");
    expect(await stuck).toMatchObject({ kind: "unreachable" });
    expect(await table.read()).toEqual([["before"]]);
  });
}
