import { builder, needs } from "./builder.ts";
import { Job } from "./job.ts";
import { JobTable } from "./job-table.ts";
import { LogEntry } from "./log.ts";
import { Shard } from "./shard.ts";

const itself = <T>(message: T) => message;

builder.subscriptionFields((t) => {
  const jobId = t.arg.id({ required: true });
  return {
    jobProgress: t.field({
      ...needs("progress:read", "The job now, a few times a second, and in every state, until it ends."),
      type: Job,
      args: { jobId },
      subscribe: (_root, args, { streams }) => streams.job(args.jobId),
      resolve: itself,
    }),
    tableProgress: t.field({
      ...needs(
        "progress:read",
        "All of the job's tables, then those that change, until the job ends. " +
          "No phase is left out, so a table may be in one message twice: the later entry is the newer.",
      ),
      type: [JobTable],
      args: { jobId },
      subscribe: (_root, args, { streams }) => streams.tables(args.jobId),
      resolve: itself,
    }),
    shardProgress: t.field({
      ...needs("progress:read", "Like `tableProgress`, for shards."),
      type: [Shard],
      args: { jobId, table: t.arg.string({ description: "Only the shards of this table." }) },
      subscribe: (_root, args, { streams }) => streams.shards(args.jobId, args.table),
      resolve: itself,
    }),
    jobLog: t.field({
      ...needs("progress:read", "The job's log in batches, each line once and in order, until the job ends."),
      type: [LogEntry],
      args: {
        jobId,
        after: t.arg.int({ description: "The `number` of the last line that you have." }),
        last: t.arg.int({ description: "Begin with at most this many of the lines written so far." }),
      },
      subscribe: (_root, args, { streams }) => streams.log(args.jobId, args),
      resolve: itself,
    }),
    jobListProgress: t.field({
      ...needs("progress:read", "The jobs that are pending or running, then any that change. It never ends."),
      type: [Job],
      subscribe: (_root, _args, { streams }) => streams.allJobs(),
      resolve: itself,
    }),
  };
});
