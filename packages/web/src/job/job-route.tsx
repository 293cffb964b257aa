import { IconArrowRight } from "@tabler/icons-react";
import type { JobOverview } from "./job.ts";

/** Where a job reads from and writes to. */
export function JobRoute({ job: { instance, archive } }: { job: JobOverview }) {
  return (
    <>
      <span title={instance.url}>{instance.name}</span>{" "}
      <IconArrowRight size="1em" role="img" aria-label="to" style={{ verticalAlign: "-0.15em" }} />{" "}
      <span title={archive?.displayUrl}>{archive?.name ?? "embedded archive"}</span>
    </>
  );
}
