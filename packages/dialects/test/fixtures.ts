import { afterAll, beforeAll, expect } from "vitest";
import { createDatabase, ENGINES, type Engine, type TestDatabase } from "../../../test/support/databases.ts";
import { type Column, type ColumnKind, type Database, openDatabase, sql } from "../src/index.ts";

export { ENGINES };
export const SERVERS = ENGINES.filter((engine) => engine !== "pglite");

export const ID: Column = { name: "id", kind: "key" };
export const KINDS: ColumnKind[] = [
  "key",
  "name",
  "text",
  "integer",
  "decimal",
  "bigint",
  "boolean",
  "timestamp",
  "date",
  "time",
];

export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

export const columnsOf = (kinds: Record<string, ColumnKind>): Column[] =>
  Object.entries(kinds).map(([name, kind]) => ({ name, kind }));

let tableCount = 0;

/** Creates a table whose primary key is `id`, and returns shorthands for it. */
export async function createTable(database: Database, others: Column[], name = `t${++tableCount}`) {
  const columns = [ID, ...others];
  await edit(database, (editor) => editor.ensureTable({ name, columns, primaryKey: ["id"] }));
  return {
    name,
    columns,
    relation: sql.relation(name),
    insert: (rows) =>
      database.transaction((transaction) => transaction.insert({ table: name, columns, rows })),
    upsert: (rows, more = {}) =>
      database.transaction((transaction) =>
        transaction.upsert({ table: name, columns, rows, key: ["id"], ...more }),
      ),
    read: () => readRows(database, name),
  };
}

export const edit = (database: Database, work) => database.editSchema("test", 60_000, work);

export const readRows = async (database: Database, relation: string) =>
  (await database.query(sql`SELECT * FROM ${sql.relation(relation)} ORDER BY id`)).map(Object.values);

/** One database for the suite that calls this. `open` connects again, as another process would. */
export function useDatabase(engine: Engine) {
  const opened: Database[] = [];
  let created: TestDatabase;
  const fixture = {
    database: undefined as unknown as Database,
    url: "",
    async open(options = "") {
      const separator = fixture.url.includes("?") ? "&" : "?";
      const database = await openDatabase(
        options ? { url: fixture.url + separator + options } : created.location,
      );
      opened.push(database);
      return database;
    },
  };
  beforeAll(async () => {
    created = await createDatabase(engine);
    fixture.url = created.url ?? "";
    fixture.database = await fixture.open();
  });
  afterAll(async () => {
    for (const database of opened) await database.close();
    await created.drop();
  });
  return fixture;
}

/** The error with which a call must fail. */
export const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => expect.unreachable("The call succeeded."),
    (error) => error,
  );

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
