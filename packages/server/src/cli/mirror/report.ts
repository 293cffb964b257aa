import { type Api, type Page, request, requestAll } from "../api/api.ts";
import { EXIT_STATUS, type ExitStatus } from "../exit-status.ts";
import { exitStatusOf, Failure, formatFailure } from "../failure.ts";
import type { Output } from "../output.ts";
import { type Job, type JobStart, type JobTable, OPERATIONS } from "./operations.ts";
import { summarize } from "./summary.ts";

const OPENINGS: Record<JobStart["outcome"], string> = {
  CREATED: "Starting",
  RESUMED: "Resuming",
  RESTARTED: "Restarting",
  FOLLOWED: "Following",
  REPEATED: "Following",
};

export function announce({ outcome, job }: JobStart, serverUrl: string | undefined, output: Output): void {
  const places = `${job.instance.url} into ${job.archive?.displayUrl ?? "the embedded archive"}`;
  output.say(`${OPENINGS[outcome]} job ${job.id}${serverUrl ? ` on ${serverUrl}` : ""}: ${places}.`);
  if (job.archive) return;
  output.warn(
    `The embedded archive is in ${job.embeddedArchiveDirectory ?? "the server's data directory"}.\n` +
      "Outside tools and remote workers cannot connect to it; for them, give --archive the URL of a database.",
  );
}

async function readJob(api: Api, id: string): Promise<Job> {
  const job = await request<Job | null>(api, OPERATIONS.job, { id });
  if (!job)
    throw new Failure("NOT_FOUND", `Job ${id} was deleted.`, "Run the same command to start a new one.");
  return job;
}

function conclude({ state, problem }: Job, output: Output): ExitStatus {
  switch (state) {
    case "COMPLETE":
      return EXIT_STATUS.complete;
    case "COMPLETE_WITH_WARNINGS":
      return EXIT_STATUS.warnings;
    case "FAILED":
      if (problem) output.warn(formatFailure(problem));
      return problem ? exitStatusOf(problem.code) : EXIT_STATUS.failed;
    case "CANCELLED":
      output.warn("Somebody cancelled the job. What it copied stays in the archive.");
      return EXIT_STATUS.failed;
    case "PAUSED":
      output.warn("The job is paused. Run the same command to resume it.");
      return EXIT_STATUS.interrupted;
    default:
      output.warn("The job goes on without this command. Run the same command to follow it again.");
      return EXIT_STATUS.interrupted;
  }
}

/** Prints where the job stands, and turns that into the command's exit status. */
export async function report(api: Api, id: string, output: Output): Promise<ExitStatus> {
  const job = await readJob(api, id);
  const pickTables = ({ tables }: { tables: Page<JobTable> }) => tables;
  const tables = await requestAll(api, OPERATIONS.tables, { id }, pickTables);
  if (tables.length > 0) output.say(summarize(job, tables, process.uptime(), output.paint));
  output.document({ data: { job: { ...job, tables: { nodes: tables } } } });
  return conclude(job, output);
}
