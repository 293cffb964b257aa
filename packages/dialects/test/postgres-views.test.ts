import { describe, expect, test } from "vitest";
import { raw } from "../src/compile.ts";
import { sql } from "../src/index.ts";
import { columnsOf, createTable, ENGINES, edit, failureOf, ID, readRows, useDatabase } from "./fixtures.ts";

describe.runIf(ENGINES.includes("postgres"))("a PostgreSQL view whose column changes", () => {
  const fixture = useDatabase("postgres");
  const run = (text) => fixture.database.query(raw(text));

  /** Makes a view whose `x` is an integer, and returns a function that redefines it. */
  async function createView(name) {
    const table = await createTable(fixture.database, columnsOf({ n: "integer", t: "text" }));
    await table.insert([["a", "1", "one"]]);
    const define = (kinds, list) =>
      edit(fixture.database, (editor) =>
        editor.replaceView({
          name,
          columns: [ID, ...columnsOf(kinds)],
          select: sql`SELECT id, ${list} FROM ${table.relation}`,
        }),
      );
    await define({ x: "integer" }, sql`n`);
    return define;
  }

  test("its name leaves the views over it with the column that they had", async () => {
    const define = await createView("renamed");
    await run("CREATE MATERIALIZED VIEW summed AS SELECT id, x + 1 AS y FROM renamed");
    await define({ x__was_integer: "integer", x: "text" }, sql`n, t`);
    await run("REFRESH MATERIALIZED VIEW summed");
    expect(await readRows(fixture.database, "summed")).toEqual([["a", "2"]]);
  });

  test("its type takes along the views over it, with their owners, grants, options and comments", async () => {
    const define = await createView("base");
    await run(`
      CREATE SCHEMA "Their $1";
      CREATE VIEW "Their $1".middle WITH (security_barrier) AS SELECT id, x FROM base;
      CREATE VIEW top AS SELECT base.id, middle.x FROM base JOIN "Their $1".middle USING (id);
      CREATE VIEW ids WITH (security_barrier) AS SELECT id FROM top;
      GRANT SELECT ON base TO PUBLIC;
      GRANT SELECT (x) ON top TO pg_monitor WITH GRANT OPTION;
      ALTER VIEW "Their $1".middle OWNER TO pg_monitor;
      COMMENT ON VIEW top IS 'it''s ours';
      COMMENT ON COLUMN top.x IS 'the x';
      ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO pg_signal_backend`);
    const describeViews = () =>
      run(`SELECT relname, relowner, coalesce(relacl, acldefault('r', relowner)) AS acl, reloptions, attname, attacl,
          obj_description(c.oid), col_description(c.oid, attnum)
        FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
        WHERE relkind = 'v' AND c.oid > 16383 ORDER BY relname, attnum`);
    const before = await describeViews();

    await define({ x: "text" }, sql`t`);
    expect(await readRows(fixture.database, "top")).toEqual([["a", "one"]]);
    expect(await describeViews()).toEqual(before);
  });

  test.each([
    ["sums", "CREATE VIEW sums AS SELECT sum(x) FROM below_sums"],
    ["stored", "CREATE MATERIALIZED VIEW stored AS SELECT x FROM below_stored"],
    [
      "ruled",
      "CREATE VIEW ruled AS SELECT x FROM below_ruled; CREATE RULE r AS ON DELETE TO ruled DO INSTEAD NOTHING",
    ],
    ["typed", "CREATE FUNCTION typed(below_typed) RETURNS int AS 'SELECT 1' LANGUAGE sql"],
  ])("its type fails by naming %s, which cannot follow, and changes nothing", async (name, statement) => {
    const define = await createView(`below_${name}`);
    await run(statement);
    expect((await failureOf(define({ x: "text" }, sql`t`))).message).toMatch(
      new RegExp(`(public\\.|function )${name}\\b`),
    );
    expect(await readRows(fixture.database, `below_${name}`)).toEqual([["a", "1"]]);
  });
});
