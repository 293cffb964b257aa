import { randomBytes } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { administer } from "../../../test/support/databases.ts";
import { openDatabase, sql } from "../src/index.ts";
import {
  columnsOf,
  createTable,
  edit,
  failureOf,
  ID,
  readRows,
  SERVERS,
  times,
  useDatabase,
} from "./fixtures.ts";

const PASSWORD = "p@ss#100%zZ";

describe.each(SERVERS)("access to %s", (engine) => {
  const fixture = useDatabase(engine);
  const urlOf = (user, { password = PASSWORD, database = "", schema = "" } = {}) => {
    const { protocol, host, pathname, searchParams } = new URL(fixture.url);
    if (schema) searchParams.set("schema", schema);
    return `${protocol}//${user}:${password}@${host}${database ? `/${database}` : pathname}?${searchParams}`;
  };

  /** A login without privileges. */
  async function createUser() {
    const user = `firn_user_${randomBytes(4).toString("hex")}`;
    const [create, drop] = {
      postgres: [
        `CREATE USER ${user} PASSWORD '${PASSWORD}'`,
        `DROP OWNED BY ${user} CASCADE; DROP USER ${user}`,
      ],
      mariadb: [`CREATE USER ${user} IDENTIFIED BY '${PASSWORD}'`, `DROP USER ${user}`],
      mssql: [
        `CREATE LOGIN ${user} WITH PASSWORD = '${PASSWORD}'; CREATE USER ${user}`,
        `DROP LOGIN ${user}`,
      ],
    }[engine];
    await administer(fixture.url, create);
    onTestFinished(() => administer(fixture.url, drop));
    return user;
  }

  /** Expects a refusal, runs the statements of its remedy, and expects all that an archive does to work. */
  async function expectRemedyToWork(url) {
    const { kind, remedy } = await failureOf(openDatabase({ url }));
    expect(kind).toBe("denied");
    await administer(fixture.url, ...remedy.replace("As an administrator, run: ", "").split(/(?<=;) /));

    const database = await openDatabase({ url });
    try {
      const table = await createTable(database, columnsOf({ ref: "key" }));
      await table.insert([["a", "1"]]);
      await table.upsert(times(1100, (index) => [`b${index}`, null]));
      const view = { name: `v_${table.name}`, columns: [ID], select: sql`SELECT id FROM ${table.relation}` };
      await edit(database, async (editor) => {
        await editor.ensureIndex({ name: `i_${table.name}`, table: table.name, columns: ["ref"] });
        await editor.replaceView(view);
        await editor.replaceView(view);
      });
      expect(await readRows(database, view.name)).toHaveLength(1101);
      return table.name;
    } finally {
      await database.close();
    }
  }

  test("a wrong or missing password is refused, and not repeated", async () => {
    const user = await createUser();
    for (const password of ["hunter2", ""]) {
      const error = await failureOf(openDatabase({ url: urlOf(user, { password }) }));
      expect(error).toMatchObject({ kind: "denied", remedy: expect.stringContaining("password") });
      expect(error.message).not.toContain("hunter2");
    }
  });

  test("missing privileges come with the statement that grants them", async () => {
    await expectRemedyToWork(urlOf(await createUser()));
  });

  test("a missing database comes with the statement that creates it", async () => {
    const user = await createUser();
    onTestFinished(() => administer(fixture.url, `DROP DATABASE IF EXISTS ${user}`));
    await expectRemedyToWork(urlOf(user, { database: user }));
  });

  if (engine !== "mariadb")
    test("a missing schema comes with its statement, and then holds the tables", async () => {
      const { username, password } = new URL(fixture.url);
      const name = await expectRemedyToWork(urlOf(username, { password, schema: "Now's archive" }));
      expect(await edit(fixture.database, (editor) => editor.findRelations([name]))).toEqual([]);
    });

  if (engine === "mariadb")
    test("a user who may only read is refused at once", async () => {
      const user = await createUser();
      await administer(fixture.url, `GRANT SELECT ON * TO ${user}`);
      await expectRemedyToWork(urlOf(user));
    });

  test("a reader's grant on a view survives a change of its columns' kinds", async () => {
    const user = await createUser();
    const table = await createTable(fixture.database, columnsOf({ n: "integer", t: "text" }));
    await table.insert([["a", "1", "one"]]);
    const define = (kind, source) =>
      edit(fixture.database, (editor) =>
        editor.replaceView({
          name: "granted",
          columns: [ID, { name: "x", kind }],
          select: sql`SELECT id, ${source} FROM ${table.relation}`,
        }),
      );
    await define("integer", sql`n`);
    await administer(fixture.url, `GRANT SELECT ON granted TO ${user}`);
    await define("text", sql`t`);

    const readerUrl = urlOf(user, { password: encodeURIComponent(PASSWORD) });
    await expect(administer(readerUrl, "SELECT x FROM granted")).resolves.toBeUndefined();
    await expect(administer(readerUrl, `SELECT t FROM ${table.name}`)).rejects.toThrow(/denied/);
  });
});
