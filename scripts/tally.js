// Ends a CI run with one line of totals. Arguments: a folder of Vitest's JSON reports, each under its check's name,
// then the names of the checks that failed.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const [folder, ...failedChecks] = process.argv.slice(2);
const reports = new Map(
  readdirSync(folder).map((name) => [name, JSON.parse(readFileSync(join(folder, name), "utf8"))]),
);
const total = (figure) => [...reports.values()].reduce((sum, report) => sum + report[figure], 0);

// A check counts as one failure, unless its own failed tests already stand for it.
const failed =
  total("numFailedTests") + failedChecks.filter((name) => !reports.get(name)?.numFailedTests).length;
const skipped = total("numPendingTests");

if (failedChecks.length > 0) console.log(`Checks that failed: ${failedChecks.join(", ")}`);
console.log(`${total("numPassedTests")} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`);
process.exitCode = failed > 0 ? 1 : 0;
