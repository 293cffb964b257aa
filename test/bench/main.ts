import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { BENCHMARK_TABLE, benchmarkInstance } from "@firn/simulator";
import { compareArchive, openArchiveReader } from "../support/compare.ts";
import { administer, createDatabase, startServer } from "../support/databases.ts";
import { cleanUp } from "../support/firn.ts";
import { serveFirn } from "./firn.ts";
import { copyByRecipe, type Source } from "./recipe.ts";

const REQUIRED_SPEEDUP = 3;

const { values: options } = parseArgs({
  options: { rows: { type: "string", default: "100000" }, runs: { type: "string", default: "3" } },
});
const [rows, runs] = [Number(options.rows), Number(options.runs)];
const truth = benchmarkInstance({ rows, cacheJson: false });
const fields = truth.fields(BENCHMARK_TABLE);
const provenDigests = new Set<unknown>();

/** Compares every cell with the source, unless the archive hashes like one that has passed that. */
async function check(archiveUrl: string): Promise<void> {
  const reader = await openArchiveReader(archiveUrl);
  const row = `md5(ROW(${fields.map((field) => field.name)})::text)`;
  const [{ digest } = {}] = await reader
    .query(`SELECT md5(string_agg(${row}, '' ORDER BY sys_id)) AS digest FROM ${BENCHMARK_TABLE}`)
    .finally(reader.close);
  if (provenDigests.has(digest)) return;
  const { differences } = await compareArchive(archiveUrl, truth, [BENCHMARK_TABLE]);
  if (differences.length > 0) throw new Error(`The archive is wrong:\n${differences.join("\n")}`);
  provenDigests.add(digest);
}

async function timeSeconds(serverUrl: string, copy: (archiveUrl: string) => Promise<void>): Promise<number> {
  const { url = "", drop } = await createDatabase("postgres", serverUrl);
  // No run pays for writing out the one before.
  await administer(serverUrl, "CHECKPOINT");
  const startedAt = performance.now();
  await copy(url);
  const seconds = (performance.now() - startedAt) / 1000;
  await check(url);
  await drop();
  return seconds;
}

const median = (values: number[]) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

const simulator = fork(new URL("source.ts", import.meta.url), [String(rows)]);
const listening = once(simulator, "message");
const postgres = await startServer("postgres");
try {
  const [source] = (await listening) as [Source];
  const mirror = await serveFirn(source, postgres.url);
  const recipe = { name: "One cursor, DELETE + INSERT of 50", seconds: [] as number[] };
  const firn = { name: "Firn, default settings", seconds: [] as number[] };
  for (let run = 1; run <= runs; run++) {
    console.error(`Run ${run} of ${runs}`);
    recipe.seconds.push(
      await timeSeconds(postgres.url, (url) => copyByRecipe(source, BENCHMARK_TABLE, fields, url)),
    );
    firn.seconds.push(await timeSeconds(postgres.url, (url) => mirror(BENCHMARK_TABLE, url)));
  }

  const speedup = (seconds: number[]) => median(recipe.seconds) / median(seconds);
  console.log(
    `\n${rows} rows of ${fields.length} columns into PostgreSQL, on ${availableParallelism()} cores\n`,
  );
  console.log("| Method | Median | Runs | Rows/s | Speed-up |\n|---|---|---|---|---|");
  for (const { name, seconds } of [recipe, firn]) {
    const all = seconds.map((it) => it.toFixed(1)).join(", ");
    const rate = Math.round(rows / median(seconds)).toLocaleString("en-US");
    console.log(
      `| ${name} | ${median(seconds).toFixed(1)} s | ${all} | ${rate} | ${speedup(seconds).toFixed(1)}× |`,
    );
  }
  if (speedup(firn.seconds) < REQUIRED_SPEEDUP) {
    console.error(`\nFirn is less than ${REQUIRED_SPEEDUP} times as fast as the baseline.`);
    process.exitCode = 1;
  }
} finally {
  simulator.kill();
  await cleanUp();
  await postgres.stop();
}
