import { Button, Code, Group, Modal, Stack, Text } from "@mantine/core";
import { IconExternalLink, IconRefresh } from "@tabler/icons-react";
import { isActive, type Job } from "../job/job.ts";
import { Facts } from "../ui/facts.tsx";
import { formatInstant } from "../ui/format.ts";
import { Identifier } from "../ui/identifier.tsx";
import { KINDS, type RowFailure } from "./documents.ts";

interface Props {
  job: Job;
  failure?: RowFailure;
  isRetrying: boolean;
  onRetry?(id: string): void;
  onClose(): void;
}

function recordUrl(instanceUrl: string, { className, sysId }: RowFailure): string {
  return `${instanceUrl}/${encodeURIComponent(className)}.do?${new URLSearchParams({ sys_id: sysId })}`;
}

export function InspectDialog({ job, failure, isRetrying, onRetry, onClose }: Props) {
  return (
    <Modal
      opened={!!failure}
      onClose={onClose}
      title="Failed row"
      size="lg"
      transitionProps={{ exitDuration: 0 }}
    >
      {failure && (
        <Stack>
          <Code block p="sm" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
            {failure.reason}
          </Code>
          <Facts
            facts={{
              Table: failure.table,
              Class: failure.className === failure.table ? null : failure.className,
              sys_id: <Identifier>{failure.sysId}</Identifier>,
              Kind: `${KINDS[failure.kind].label}: ${KINDS[failure.kind].meaning}`,
              Cursor: failure.cursor ? <Identifier>{failure.cursor}</Identifier> : "The start of its shard",
              Attempts: failure.attempts,
              "Last attempt": formatInstant(failure.lastAttemptAt),
            }}
          />
          <Group justify="flex-end" gap="xs">
            {isActive(job.state) && (
              <Text size="sm" c="dimmed" mr="auto">
                It can be retried once the job has stopped.
              </Text>
            )}
            <Button
              component="a"
              href={recordUrl(job.instance.url, failure)}
              target="_blank"
              rel="noreferrer"
              variant="default"
              rightSection={<IconExternalLink size={16} />}
            >
              Open in ServiceNow
            </Button>
            {onRetry && (
              <Button
                leftSection={<IconRefresh size={16} />}
                loading={isRetrying}
                onClick={() => onRetry(failure.id)}
              >
                Retry this row
              </Button>
            )}
          </Group>
        </Stack>
      )}
    </Modal>
  );
}
