import type { JobDraft } from "./draft.ts";
import { failJob } from "./interruptions.ts";

const NAMED_TABLES = 5;

const counted = (count: number | bigint, noun: string) =>
  `${count.toLocaleString("en-US")} ${noun}${Number(count) === 1 ? "" : "s"}`;

async function failForTables(draft: JobDraft): Promise<void> {
  const { tablesFailed, tablesTotal } = draft.job;
  await draft.loadTables({ phase: "FAILED" });
  const names = draft.tables.all.filter((table) => table.phase === "FAILED").map((table) => table.name);
  const list = names.sort().slice(0, NAMED_TABLES).join(", ") + (names.length > NAMED_TABLES ? ", …" : "");
  failJob(draft, {
    code: "TABLES_FAILED",
    message: `${tablesFailed} of ${counted(tablesTotal, "table")} failed: ${list}.`,
    remedy: "Mend what each one's last error names, then resume the job.",
  });
}

/** Gives the verdict on a job that has no work left. */
export async function concludeJob(draft: JobDraft): Promise<void> {
  const { job } = draft;
  const isUnfinished = job.tablesFinished + job.tablesFailed < job.tablesTotal;
  draft.setProblem(null);
  if (isUnfinished || (job.restingState === "CANCELLED" && job.tablesFailed > 0)) {
    draft.enterState(job.restingState ?? "PAUSED");
    draft.log({
      level: "info",
      phase: "job",
      message: `The retry is done, and the job is ${job.state.toLowerCase()}.`,
    });
  } else if (job.tablesFailed > 0) {
    await failForTables(draft);
  } else {
    const hasWarnings = job.tablesWithWarnings > 0;
    const copied = `${counted(job.rowsCopied, "row")} in ${counted(job.tablesTotal, "table")}`;
    const warnings = hasWarnings ? `, with warnings on ${job.tablesWithWarnings}` : "";
    draft.enterState(hasWarnings ? "COMPLETE_WITH_WARNINGS" : "COMPLETE");
    draft.log({
      level: hasWarnings ? "warn" : "info",
      phase: "job",
      message: `Complete: ${copied}${warnings}.`,
    });
  }
  job.restingState = null;
}
