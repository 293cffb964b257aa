import { execFile } from "node:child_process";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { createDatabase } from "../../../test/support/databases.ts";
import { openDatabase, sql } from "../src/index.ts";
import { createTable, failureOf, readRows } from "./fixtures.ts";

async function newLocation() {
  const { location, drop } = await createDatabase("pglite");
  onTestFinished(drop);
  return location;
}

test("the embedded database keeps its commits through kill -9, after an interrupted creation", async () => {
  const location = await newLocation();
  await rm(location.directory, { recursive: true });
  await mkdir(`${location.directory}.creating`);
  await writeFile(join(`${location.directory}.creating`, "PG_VERSION"), "half");
  const script = `
    import { openDatabase, sql } from ${JSON.stringify(new URL("../src/index.ts", import.meta.url))};
    const database = await openDatabase(${JSON.stringify(location)});
    await database.execute(sql\`CREATE TABLE kept AS SELECT 'a' AS id\`);
    await database.transaction(async (transaction) => {
      await transaction.execute(sql\`DELETE FROM kept\`);
      process.kill(process.pid, "SIGKILL");
    });`;
  const child = promisify(execFile)(process.execPath, ["--import=tsx", "--input-type=module", "-e", script]);
  expect(await failureOf(child)).toMatchObject({ signal: "SIGKILL" });

  const database = await openDatabase(location);
  onTestFinished(() => database.close());
  expect(await readRows(database, "kept")).toEqual([["a"]]);
});

test("the embedded database stops a statement that overruns, and vacuums by itself", async () => {
  const database = await openDatabase(await newLocation());
  onTestFinished(() => database.close());
  const table = await createTable(database, []);
  const endless = sql`DO $$ BEGIN LOOP END LOOP; END $$`;
  expect(
    await failureOf(database.editSchema("slow", 100, (editor) => editor.execute(endless))),
  ).toMatchObject({ kind: "timeout" });

  for (let index = 0; index < 200; index++) await table.insert([[`${index}`]]);
  // Only a vacuum notes how many rows a table has.
  expect(await database.query(sql`SELECT reltuples FROM pg_class WHERE relname = ${table.name}`)).toEqual([
    { reltuples: "200" },
  ]);
});

test("the embedded database leaves a directory of other files alone", async () => {
  const directory = `${(await newLocation()).directory}-other`;
  await mkdir(directory);
  await writeFile(join(directory, "notes.txt"), "mine");
  expect((await failureOf(openDatabase({ directory }))).message).toContain("holds other files");
  expect(await readdir(directory)).toEqual(["notes.txt"]);
});
