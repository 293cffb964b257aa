import type { JobStart } from "../jobs/start.ts";
import { builder, describedEnum, needs } from "./builder.ts";
import { Job } from "./job.ts";
import { orProblem, RemovalResult, resultOf } from "./problem.ts";
import { SettingsInput, toSettings } from "./settings.ts";

const StartMirrorJobInput = builder.inputType("StartMirrorJobInput", {
  description: "What to mirror, from where and to where.",
  fields: (t) => ({
    instanceId: t.id({ required: true, description: "The connection to read from." }),
    archiveId: t.id({
      description: "The connection to write to. Without it, the instance's embedded archive.",
    }),
    tables: t.stringList({ required: true, description: "Names of tables. Each includes its subclasses." }),
    nodeUrls: t.stringList({
      description: "Which of the connection's extra nodes to use. All unless given.",
    }),
    settings: t.field({
      type: SettingsInput,
      description: "For this job. They also apply to one continued.",
    }),
    restart: t.boolean({ description: "Read an unfinished job's tables again from their start." }),
    idempotencyKey: t.string({ description: "Repeating a request with its key changes nothing." }),
  }),
});

const StartOutcome = describedEnum<JobStart["outcome"]>("StartOutcome", "What starting a job did.", {
  CREATED: "There was no unfinished job like it, so this one is new.",
  RESUMED: "A job like it was paused, had failed or had lost its workers, and goes on from its checkpoints.",
  FOLLOWED: "A job like it is under way.",
  RESTARTED: "An unfinished job like it starts from the beginning.",
  REPEATED: "The idempotency key was known, and nothing was done.",
});

const JobStartResult = resultOf(
  builder.objectRef<JobStart>("JobStart").implement({
    description: "A job, and how it came to be under way.",
    fields: (t) => ({
      job: t.expose("job", { type: Job, description: "The job to follow." }),
      outcome: t.expose("outcome", { type: StartOutcome, description: "What was done." }),
    }),
  }),
);

const JobResult = resultOf(Job);

builder.mutationFields((t) => {
  const id = t.arg.id({ required: true });
  const settings = t.arg({ type: SettingsInput, description: "Changes to the job's settings." });
  return {
    startMirrorJob: t.field({
      ...needs(
        "jobs:run",
        "Starts a mirror job, or continues the unfinished one with the same instance, archive and tables.",
      ),
      type: JobStartResult,
      args: { input: t.arg({ type: StartMirrorJobInput, required: true }) },
      resolve: (_root, { input }, { jobs, viewer }) =>
        orProblem(() => jobs.startMirror({ ...input, settings: toSettings(input.settings) }, viewer.name)),
    }),
    pauseJob: t.field({
      ...needs("jobs:run", "Stops a job's requests within two seconds. Every committed page is kept."),
      type: JobResult,
      args: { id },
      resolve: (_root, args, { jobs }) => orProblem(() => jobs.pause(args.id)),
    }),
    resumeJob: t.field({
      ...needs("jobs:run", "Goes on from the checkpoints, with failed tables too."),
      type: JobResult,
      args: { id, settings },
      resolve: (_root, args, { jobs }) => orProblem(() => jobs.resume(args.id, toSettings(args.settings))),
    }),
    cancelJob: t.field({
      ...needs("jobs:run", "Gives a job up. What it copied stays in the archive."),
      type: JobResult,
      args: { id },
      resolve: (_root, args, { jobs }) => orProblem(() => jobs.cancel(args.id)),
    }),
    restartJob: t.field({
      ...needs(
        "jobs:run",
        "Reads every table again from its start. It drops cursors and errors, never rows.",
      ),
      type: JobResult,
      args: { id, settings },
      resolve: (_root, args, { jobs }) => orProblem(() => jobs.restart(args.id, toSettings(args.settings))),
    }),
    retryJob: t.field({
      ...needs(
        "jobs:run",
        "Redoes only failed tables, shards and rows, and looks for missing rows. Refused while pending or running.",
      ),
      type: JobResult,
      args: { id, table: t.arg.string({ description: "Only this table of the job." }) },
      resolve: (_root, args, { jobs }) => orProblem(() => jobs.retry(args.id, args.table)),
    }),
    retryRowFailures: t.field({
      ...needs("jobs:run", "Fetches failed rows again and verifies their tables. Refused like `retryJob`."),
      type: JobResult,
      args: { jobId: id, ids: t.arg.idList({ description: "Ids of `RowFailure`s. All unless given." }) },
      resolve: (_root, args, { jobs }) => orProblem(() => jobs.retryRows(args.jobId, args.ids)),
    }),
    deleteJob: t.field({
      ...needs("jobs:run", "Forgets a stopped job and its log. The archive stays as it is."),
      type: RemovalResult,
      args: { id },
      resolve: (_root, args, { jobs }) => orProblem(() => jobs.delete(args.id)),
    }),
  };
});
