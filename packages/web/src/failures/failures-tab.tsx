import { Anchor, Group, Paper, Stack, Text } from "@mantine/core";
import type { Job } from "../job/job.ts";
import { useCan } from "../session/viewer.ts";
import { countOf } from "../ui/format.ts";
import { Nothing } from "../ui/panel.tsx";
import { FailuresPanel } from "./failures-panel.tsx";
import { VerbatimPanel } from "./verbatim-panel.tsx";

interface Props {
  job: Job;
  table?: string;
  onShowAll(): void;
}

export function FailuresTab({ job, table, onShowAll }: Props) {
  if (!useCan("records:read")) {
    return (
      <Paper withBorder>
        <Nothing>
          This job has {countOf(job.rowFailureCount, "failed row")} and{" "}
          {countOf(job.verbatimValueCount, "verbatim value")}. Seeing them needs the permission records:read,
          since they can hold records' values.
        </Nothing>
      </Paper>
    );
  }
  return (
    <Stack>
      {table && (
        <Group gap="xs">
          <Text size="sm">
            Showing only the table <b>{table}</b>.
          </Text>
          <Anchor component="button" size="sm" onClick={onShowAll}>
            Show all tables
          </Anchor>
        </Group>
      )}
      <FailuresPanel job={job} table={table} />
      <VerbatimPanel job={job} table={table} />
    </Stack>
  );
}
