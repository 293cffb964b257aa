import { describe, expect, onTestFinished, test } from "vitest";
import { openDatabase, sql } from "../src/index.ts";
import { columnsOf, createTable, edit, failureOf, ID, times } from "./fixtures.ts";
import { affected, errors, row, startTdsServer } from "./tds-server.ts";

const text = (values) =>
  row(Object.fromEntries(Object.entries(values).map(([name, value]) => [name, ["nvarchar", value]])));
const FACTS = { version: "16.0.4135.4", level: "160", userName: "firn", schemaId: "1", mayCreate: "1" };

/** Opens a database on a server that answers by `script`, and otherwise as an empty one would. */
async function open(script = (_request) => undefined, options = "") {
  const requests = [];
  const server = await startTdsServer((request) => {
    requests.push(request);
    const scripted = script(request);
    if (scripted !== undefined) return scripted;
    if (request.text.includes("SERVERPROPERTY")) return text(FACTS);
    return request.text.includes("@status") ? text({ status: "0" }) : undefined;
  });
  onTestFinished(server.close);
  const database = await openDatabase({
    url: `mssql://firn:pw@127.0.0.1:${server.port}/archive?sslmode=disable${options}`,
  });
  onTestFinished(() => database.close());
  requests.length = 0;
  return { database, requests };
}

const on = (pattern, reply) => (request) => (pattern.test(request.text) ? reply : undefined);
const verbs = (requests) => requests.map((request) => request.text.trim().split(/\W/)[0]);

describe("the SQL Server driver, against scripted answers", () => {
  test("reads every kind as text, and asks again for the digits of a decimal", async () => {
    const cells = {
      big: ["bigint", 9007199254740993n],
      yes: ["bit", 1],
      at: ["datetime2", "0001-01-01 23:59:59"],
      day: ["date", "2024-02-29"],
      clock: ["time", "01:02:03"],
      price: ["nvarchar", "1.50"],
      none: ["bigint", null],
    };
    const { database, requests } = await open((request) => {
      if (request.text.includes("RESULT SETS"))
        return row({ ...cells, cost: ["nvarchar", "1234567890123456.7891000000"] });
      if (request.text.includes("FROM t"))
        return row({ ...cells, cost: ["decimal", 12345678901234567891000000n] });
    });
    expect(await database.query(sql`SELECT * FROM t WHERE id = ${"é'"}`)).toEqual([
      {
        big: "9007199254740993",
        yes: "true",
        at: "0001-01-01 23:59:59",
        day: "2024-02-29",
        clock: "01:02:03",
        price: "1.50",
        none: null,
        cost: "1234567890123456.7891",
      },
    ]);
    expect(requests[1].values).toEqual(["é'", "SELECT * FROM t WHERE id = @p1"]);
  });

  test("sends a batch as one parameter of texts, on the link that began its transaction", async () => {
    const { database, requests } = await open(on(/^UPDATE/, affected(3)));
    const columns = [ID, ...times(42, (index) => ({ name: `c${index}`, kind: "decimal" }))];
    const rows = times(50, (index) => [`${index}`, ...times(42, () => "1234567890123456.7891")]);
    await database.transaction(async (transaction) => {
      expect(await transaction.execute(sql`UPDATE t SET n = n`)).toBe(3);
      await transaction.upsert({ table: "t", columns, rows, key: ["id"] });
    });
    expect(verbs(requests)).toEqual(["BEGIN", "UPDATE", "DECLARE", "COMMIT"]);
    expect(requests[2].values.map((value) => JSON.parse(value))).toEqual([rows]);
    expect(new Set(requests.map(({ link }) => link)).size).toBe(1);
  });

  test("never goes on with a transaction on a new link", async () => {
    const { database, requests } = await open();
    const interrupted = database.transaction(async (transaction) => {
      requests[0].link.resetAndDestroy();
      await transaction.execute(sql`DELETE FROM t`).catch(() => transaction.execute(sql`DELETE FROM t`));
    });
    expect(await failureOf(interrupted)).toMatchObject({ kind: "unreachable" });
    await database.execute(sql`TRUNCATE TABLE t`);
    expect(verbs(requests).filter((verb) => /DELETE|COMMIT|TRUNCATE/.test(verb))).toEqual(["TRUNCATE"]);
  });

  test("hangs up on a statement that gets no answer", async () => {
    const { database, requests } = await open(on(/^WAITFOR/, null), "&statement_timeout=1");
    expect(await failureOf(database.execute(sql`WAITFOR DELAY '01:00'`))).toMatchObject({ kind: "timeout" });
    await expect.poll(() => requests[0].link.closed).toBe(true);
  });

  test.each([
    [1205, "conflict", "Transaction was deadlocked."],
    [2627, "conflict", "Violation of PRIMARY KEY constraint. The duplicate key value is (secret)."],
    [1222, "timeout", "Lock request time out period exceeded."],
    [9002, "diskFull", "The transaction log is full."],
    [511, "rowTooLarge", "Cannot create a row of size 9000."],
    [2628, "rejectedRow", "Data would be truncated in table 't', column 'c'. Truncated value: 'secret'."],
    [208, "missingRelation", "Invalid object name 't'."],
    [229, "denied", "The INSERT permission was denied."],
  ])("takes error %i for %s, and quotes no value", async (number, kind, message) => {
    const { database } = await open(on(/^INSERT/, errors([number, message], [3621, "Terminated."])));
    const error = await failureOf(database.execute(sql`INSERT t VALUES (${"x"})`));
    expect(error.kind).toBe(kind);
    expect(error.message).not.toContain("secret");
  });

  test.each([
    ["password", on(/LOGIN/, errors([18456, "Login failed."]))],
    [
      "CREATE DATABASE [archive]",
      on(/LOGIN/, errors([4060, "Cannot open database."], [18456, "Login failed."])),
    ],
    ["CREATE SCHEMA [dbo]", on(/SERVERPROPERTY/, text({ ...FACTS, schemaId: null }))],
    ["GRANT CREATE TABLE", on(/SERVERPROPERTY/, text({ ...FACTS, mayCreate: "0" }))],
    ["COMPATIBILITY_LEVEL = 130", on(/SERVERPROPERTY/, text({ ...FACTS, level: "120" }))],
  ])("answers a refusal with advice about %s", async (advice, script) => {
    expect(await failureOf(open(script))).toMatchObject({
      kind: "denied",
      remedy: expect.stringContaining(advice),
    });
  });

  test("keeps to the documented limits without asking the server", async () => {
    const { database, requests } = await open();
    const columns = (count, kind) => times(count, (index) => ({ name: `c${index}`, kind }));
    const view = (count) =>
      edit(database, (editor) =>
        editor.replaceView({ name: "v", columns: columns(count, "text"), select: sql`SELECT 1` }),
      );
    const table = await createTable(database, columnsOf({ cost: "decimal" }));
    for (const [call, kind] of [
      [() => createTable(database, columns(1024, "boolean")), "rowTooLarge"],
      [() => createTable(database, columns(475, "decimal")), "rowTooLarge"],
      [() => view(1025), "rowTooLarge"],
      [() => table.upsert([["a", "0.12345678901"]]), "rejectedRow"],
      [() => table.upsert([["a ", "1"]]), "rejectedRow"],
      [() => table.insert([["k".repeat(65), "1"]]), "rejectedRow"],
    ]) {
      requests.length = 0;
      expect(await failureOf(call())).toMatchObject({ kind });
      expect(requests.filter((request) => /CREATE|OPENJSON/.test(request.text))).toEqual([]);
    }
    await createTable(database, columns(1023, "boolean"));
    await view(1024);
  });

  test("writes values as literals when there are more than it may send as parameters", async () => {
    const { database, requests } = await open();
    await database.execute(sql`SELECT ${sql.join(times(2100, () => sql`${"a\\\nb"}`))}`);
    expect(requests[0].values).toEqual([]);
    expect(requests[0].text).toContain("N'a\\', N'\nb'");
  });
});
