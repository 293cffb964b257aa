import { Alert, Anchor, Button, Code, Group, Stack, Text } from "@mantine/core";
import { IconRefresh } from "@tabler/icons-react";
import { Link } from "@tanstack/react-router";
import { useChange } from "../api/use-change.ts";
import { RetryJob } from "../job/actions.ts";
import { isComplete, type JobState } from "../job/job.ts";
import { Shards } from "../shards/shards.tsx";
import { countOf } from "../ui/format.ts";
import { Reconciliation } from "./reconciliation.tsx";
import { errorColor, type JobTable } from "./table.ts";

interface Props {
  jobId: string;
  jobState: JobState;
  table: JobTable;
  canRetry: boolean;
}

export function TableDetails({ jobId, jobState, table, canRetry }: Props) {
  const retry = useChange(RetryJob);
  const missingRows = table.rowsFailed + table.rowsUnreadable + table.rowsUnexplained;
  const offersRetry = canRetry && (table.phase === "FAILED" || missingRows > 0);
  const findings = describeFindings(table);

  return (
    <Stack gap="sm" role="group" aria-label={`Details of ${table.name}`}>
      {isComplete(table.phase) && <Reconciliation table={table} />}
      {table.lastError && (
        <Alert
          role="note"
          color={table.phase === "COMPLETE" ? "gray" : errorColor(table)}
          py="xs"
          style={{ whiteSpace: "pre-line" }}
        >
          {table.lastError}
        </Alert>
      )}
      {table.unreadableFields.length > 0 && (
        <Group gap={6}>
          <Text size="sm" c="dimmed">
            Fields that the account may not read:
          </Text>
          {table.unreadableFields.map((field) => (
            <Code key={field} color="var(--track)">
              {field}
            </Code>
          ))}
        </Group>
      )}
      {(offersRetry || findings) && (
        <Group>
          {offersRetry && (
            <Button
              size="xs"
              variant="default"
              leftSection={<IconRefresh size={14} />}
              loading={retry.isRunning}
              onClick={() => retry.run({ id: jobId, table: table.name })}
            >
              Retry this table
            </Button>
          )}
          {findings && (
            <Anchor
              size="sm"
              renderRoot={(props) => (
                <Link {...props} to="." search={{ tab: "failures", table: table.name }} resetScroll={false} />
              )}
            >
              See {findings}
            </Anchor>
          )}
        </Group>
      )}
      <Shards jobId={jobId} jobState={jobState} table={table.name} />
    </Stack>
  );
}

function describeFindings({
  insertFailureCount,
  retrieveFailureCount,
  verbatimValueCount,
}: JobTable): string {
  const counts = {
    "insert failure": insertFailureCount,
    "retrieve failure": retrieveFailureCount,
    "verbatim value": verbatimValueCount,
  };
  const parts = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? [countOf(count, noun)] : []));
  return new Intl.ListFormat("en-GB").format(parts);
}
