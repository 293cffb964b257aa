import { Group, Stack, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { type JobOverview, jobShare, jobTitle } from "../job/job.ts";
import { JobRoute } from "../job/job-route.tsx";
import { countOf, formatCount, formatDuration, formatPercent } from "../ui/format.ts";
import { STATUSES, StatusBadge, StatusBar } from "../ui/status.tsx";
import { Ago } from "../ui/time.tsx";
import classes from "./job-row.module.css";

export function JobRow({ job }: { job: JobOverview }) {
  const status = STATUSES[job.state];
  const share = jobShare(job);
  const facts = [
    countOf(job.rowsCopied, "row"),
    job.rowsPerSecond !== null && `${formatCount(job.rowsPerSecond)} rows/s`,
    job.etaSeconds !== null && `${formatDuration(job.etaSeconds)} left`,
    job.tablesFailed > 0 && `${countOf(job.tablesFailed, "table")} failed`,
  ];
  return (
    <Link to="/jobs/$jobId" params={{ jobId: job.id }} className={classes.row}>
      <div>
        <Text fw={600} size="sm" truncate>
          {jobTitle(job)}
        </Text>
        <Text c="dimmed" size="xs" truncate mt={2}>
          <JobRoute job={job} />
        </Text>
      </div>
      <StatusBadge status={status} />
      <Stack gap={6} className="figures">
        <Group justify="space-between" fz="xs" wrap="nowrap">
          <Text inherit c="dimmed" truncate>
            {facts.filter(Boolean).join(" · ")}
          </Text>
          {share !== null && <b>{formatPercent(share)}</b>}
        </Group>
        <StatusBar label="Progress" share={share} status={status} />
      </Stack>
      <div className={classes.started}>
        <Text size="sm">
          <Ago instant={job.createdAt} />
        </Text>
        <Text size="xs" c="dimmed" truncate>
          by {job.createdBy}
        </Text>
      </div>
    </Link>
  );
}
