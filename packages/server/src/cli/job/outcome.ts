import { type Api, request } from "../api/api.ts";
import { EXIT_STATUS, type ExitStatus } from "../exit-status.ts";
import { exitStatusOf, Failure, formatFailure } from "../failure.ts";
import type { Output } from "../output.ts";
import type { JobStart, JobStatus } from "./operations.ts";

const OPENINGS: Record<JobStart["outcome"], string> = {
  CREATED: "Starting",
  RESUMED: "Resuming",
  RESTARTED: "Restarting",
  FOLLOWED: "Following",
  REPEATED: "Following",
};

export const placesOf = ({ instance, archive }: JobStart["job"]) =>
  `${instance.url} into ${archive?.displayUrl ?? "the embedded archive"}`;

export function announce({ outcome, job }: JobStart, serverUrl: string | undefined, output: Output): void {
  output.say(`${OPENINGS[outcome]} job ${job.id}${serverUrl ? ` on ${serverUrl}` : ""}: ${placesOf(job)}.`);
  if (job.archive) return;
  output.warn(
    `The embedded archive is in ${job.embeddedArchiveDirectory ?? "the server's data directory"}.\n` +
      "Outside tools and remote workers cannot connect to it; for them, give --archive the URL of a database.",
  );
}

/** `query` asks for the job with this `$id`. */
export async function readJob<Job>(api: Api, query: string, id: string, variables = {}): Promise<Job> {
  const job = await request<Job | null>(api, query, { id, ...variables });
  if (!job)
    throw new Failure("NOT_FOUND", `Job ${id} was deleted.`, "Run the same command to start a new one.");
  return job;
}

/** Says why a job has stopped short, if it has, and gives the exit status. */
export function conclude({ id, state, problem }: JobStatus, output: Output): ExitStatus {
  switch (state) {
    case "COMPLETE":
      return EXIT_STATUS.complete;
    case "COMPLETE_WITH_WARNINGS":
      return EXIT_STATUS.warnings;
    case "FAILED":
      if (problem) output.fail(formatFailure(problem));
      return problem ? exitStatusOf(problem.code) : EXIT_STATUS.failed;
    case "CANCELLED":
      output.warn("Somebody cancelled the job. What it copied stays in the archive.");
      return EXIT_STATUS.failed;
    case "PAUSED": {
      const isOutOfSpace = problem?.code === "ARCHIVE_FULL";
      if (isOutOfSpace) output.fail(formatFailure(problem));
      output.warn(
        `The job is paused. To resume it, run the command that started it, or \`firn resume ${id}\`.`,
      );
      return isOutOfSpace ? EXIT_STATUS.failed : EXIT_STATUS.interrupted;
    }
    default:
      output.warn(`The job goes on without this command. \`firn status ${id} --wait\` follows it again.`);
      return EXIT_STATUS.interrupted;
  }
}
