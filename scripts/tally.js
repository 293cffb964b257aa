// Ends a CI run with one line of totals. Arguments: Vitest's JSON report, then the names of the checks that failed.
import { existsSync, readFileSync } from "node:fs";

const [reportFile, ...failedChecks] = process.argv.slice(2);
const {
  numPassedTests = 0,
  numFailedTests = 0,
  numPendingTests = 0,
} = existsSync(reportFile) ? JSON.parse(readFileSync(reportFile, "utf8")) : {};

// A check counts as one failure, unless its own failed tests already stand for it.
const failed = numFailedTests + failedChecks.filter((name) => name !== "tests" || !numFailedTests).length;

if (failedChecks.length > 0) console.log(`Checks that failed: ${failedChecks.join(", ")}`);
console.log(
  `${numPassedTests} passed, ${failed} failed${numPendingTests ? `, ${numPendingTests} skipped` : ""}`,
);
process.exitCode = failed > 0 ? 1 : 0;
