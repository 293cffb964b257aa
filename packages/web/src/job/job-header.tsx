import { Box, Group, Text, Title } from "@mantine/core";
import { formatPercent } from "../ui/format.ts";
import { STATUSES, StatusBadge } from "../ui/status.tsx";
import { Ago } from "../ui/time.tsx";
import { usePageTitle } from "../ui/use-page-title.ts";
import { type Job, jobShare, jobTitle } from "./job.ts";
import { JobActions } from "./job-actions.tsx";
import { JobRoute } from "./job-route.tsx";

export function JobHeader({ job }: { job: Job }) {
  const status = STATUSES[job.state];
  const share = job.state === "RUNNING" ? jobShare(job) : null;
  usePageTitle(`${share === null ? status.label : formatPercent(share)} · ${jobTitle(job)}`);

  return (
    <Group justify="space-between" align="flex-start">
      <Box flex="1 1 380px" miw={0}>
        <Group gap="4px 12px">
          <Title size="h3" style={{ overflowWrap: "anywhere" }}>
            {jobTitle(job)}
          </Title>
          <Box role="status" aria-label="Job state" display="flex">
            <StatusBadge status={status} size="lg" />
          </Box>
        </Group>
        <Text size="sm" c="dimmed" mt={4}>
          <JobRoute job={job} /> · started <Ago instant={job.createdAt} /> by {job.createdBy}
        </Text>
      </Box>
      <JobActions job={job} />
    </Group>
  );
}
