import { someOf } from "@firn/engine";
import type { JobDraft } from "../jobs/draft.ts";
import { LISTED_KINDS } from "../jobs/job-filter.ts";
import type { Job } from "../state/models.ts";
import { announceIncident, raiseIncident, resolveIncident, resolveIncidentsOfJob } from "./incidents.ts";

function titleOf({ kind, selectedTables }: Job): string {
  return `The ${kind.toLowerCase()} of ${selectedTables.length > 0 ? someOf(selectedTables) : "the archive"}`;
}

/** Follows a job's changes of state. A failure is over when the job is, or for a sync when it runs again. */
export async function noteIncidents({ job, jobAsLoaded, transaction }: JobDraft): Promise<void> {
  if (job.state === jobAsLoaded.state || !LISTED_KINDS.in.includes(job.kind)) return;
  const key = `failure:${job.id}`;
  const raise = (deed: string) => {
    const summary = `${titleOf(job)} ${deed}. ${job.errorMessage} ${job.errorRemedy}`;
    return raiseIncident(transaction, { key, kind: "FAILURE", jobId: job.id, summary });
  };
  switch (job.state) {
    case "FAILED":
      return raise("failed");
    case "PAUSED":
      return job.errorCode === "ARCHIVE_FULL" ? raise("is paused") : undefined;
    case "RUNNING":
      return job.kind === "SYNC" ? resolveIncident(transaction, key) : undefined;
    case "CANCELLED":
      return resolveIncidentsOfJob(transaction, job.id);
    case "COMPLETE":
    case "COMPLETE_WITH_WARNINGS": {
      await resolveIncident(transaction, key);
      const hasWarnings = job.state === "COMPLETE_WITH_WARNINGS";
      // A sync's daily verify is news only if it has found something.
      if (job.parentId !== null && job.kind === "VERIFY" && !hasWarnings) return;
      const summary = `${titleOf(job)} is complete${hasWarnings ? ", with warnings" : ""}.`;
      return announceIncident(transaction, { kind: "JOB_FINISHED", jobId: job.id, summary });
    }
  }
}
