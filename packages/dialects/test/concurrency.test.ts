import { describe, expect, test } from "vitest";
import { sql } from "../src/index.ts";
import { columnsOf, createTable, failureOf, gate, SERVERS, times, useDatabase } from "./fixtures.ts";

describe.each(SERVERS)("%s, from several processes", (engine) => {
  const fixture = useDatabase(engine);
  const increment = (statements, table, id) =>
    statements.execute(sql`UPDATE ${table.relation} SET n = n + 1 WHERE id = ${id}`);

  async function counters(...ids) {
    const table = await createTable(fixture.database, columnsOf({ n: "bigint" }));
    await table.insert(ids.map((id) => [id, "0"]));
    return table;
  }

  /** Starts a transaction that changes a row, then waits to be released. */
  async function holdRow(database, table, id, tag?) {
    const [held, released] = [gate(), gate()];
    const work = async (transaction) => {
      await increment(transaction, table, id);
      held.open();
      await released.opened;
    };
    const outcome = database.transaction(work, { tag }).then(
      () => "committed",
      (error) => error.kind,
    );
    await held.opened;
    return () => {
      released.open();
      return outcome;
    };
  }

  test("ending a tag frees the locks of all its transactions, and spares the others", async () => {
    const table = await counters("a", "b", "c", "d");
    const frozen = await fixture.open();
    const releases = [];
    for (const [id, tag] of [
      ["a", "shard 1"],
      ["b", "shard 1"],
      ["c", "shard 2"],
    ]) {
      releases.push(await holdRow(frozen, table, id, tag));
    }
    // This connection has had the tag, but no longer has it.
    await frozen.transaction(async () => {}, { tag: "shard 1" });
    releases.push(await holdRow(frozen, table, "d"));

    await fixture.database.endTransactions("shard 1");
    await increment(fixture.database, table, "a");
    await increment(fixture.database, table, "b");
    expect(await Promise.all(releases.map((release) => release()))).toEqual([
      "unreachable",
      "unreachable",
      "committed",
      "committed",
    ]);
    expect((await table.read()).map(([, n]) => n)).toEqual(["1", "1", "1", "1"]);
  });

  test("the loser of a deadlock runs again", async () => {
    const table = await counters("a", "b");
    const holds = { a: gate(), b: gate() };
    let attempts = 0;
    const cross = (first, second) =>
      fixture.database.transaction(async (transaction) => {
        attempts++;
        await increment(transaction, table, first);
        holds[first].open();
        await holds[second].opened;
        await increment(transaction, table, second);
      });
    await Promise.all([cross("a", "b"), cross("b", "a")]);
    expect(attempts).toBeGreaterThan(2);
    expect(await table.read()).toEqual([
      ["a", "2"],
      ["b", "2"],
    ]);
  });

  test("a transaction sees what others commit meanwhile", async () => {
    const table = await counters("a");
    const seen = await fixture.database.transaction(async (transaction) => {
      const before = await transaction.query(sql`SELECT n FROM ${table.relation}`);
      await increment(fixture.database, table, "a");
      return [...before, ...(await transaction.query(sql`SELECT n FROM ${table.relation}`))];
    });
    expect(seen).toEqual([{ n: "0" }, { n: "1" }]);
  });

  test("upserts of the same new rows at once leave the greatest version", async () => {
    const table = await createTable(fixture.database, columnsOf({ version: "bigint" }));
    const rowsOf = (version) => times(1200, (index) => [String(index).padStart(4, "0"), version]);
    await Promise.all(
      ["2", "4", "1", "3"].map((version) => table.upsert(rowsOf(version), { versionColumn: "version" })),
    );
    expect(await table.read()).toEqual(rowsOf("4"));
  });

  test("the wait for a locked row ends, and the pool goes on", async () => {
    const table = await counters("a");
    const impatient = await fixture.open("statement_timeout=1&pool_size=1");
    const release = await holdRow(fixture.database, table, "a");
    const blocked = impatient.transaction((transaction) => increment(transaction, table, "a"));
    expect(await failureOf(blocked)).toMatchObject({ kind: "timeout" });
    await release();
    await increment(impatient, table, "a");
    expect(await table.read()).toEqual([["a", "2"]]);
  });

  test("a schema lock excludes its own name only, across transactions, until its work ends", async () => {
    const other = await fixture.open();
    const enter = (lock) => other.editSchema(lock, 500, async () => "entered");
    const holding = fixture.database.editSchema("task", 30_000, async (editor) => {
      await editor.transaction(async () => {});
      expect(await enter("cmdb")).toBe("entered");
      throw await failureOf(enter("task"));
    });
    expect(await failureOf(holding)).toMatchObject({
      kind: "timeout",
      message: expect.stringContaining('lock "task"'),
    });
    expect(await enter("task")).toBe("entered");
  });

  test("a schema lock goes with its holder's connection", async () => {
    const leaving = await fixture.open();
    const held = gate();
    const holding = failureOf(
      leaving.editSchema("task", 30_000, () => {
        held.open();
        return gate().opened;
      }),
    );
    await held.opened;
    await leaving.close();
    expect(await holding).toMatchObject({ kind: "unreachable" });
    expect(await fixture.database.editSchema("task", 10_000, async () => "entered")).toBe("entered");
  });

  test("a schema change that waits for a busy table ends in its own time", async () => {
    const table = await counters("a");
    const release = await holdRow(fixture.database, table, "a");
    const columns = [...table.columns, ...columnsOf({ added: "text" })];
    const change = fixture.database.editSchema("busy", 1000, (editor) =>
      editor.ensureTable({ name: table.name, columns, primaryKey: ["id"] }),
    );
    expect(await failureOf(change)).toMatchObject({ kind: "timeout" });
    expect(await release()).toBe("committed");
  });
});
