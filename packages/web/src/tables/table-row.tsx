import { Badge, Group, Stack, Table, Text, UnstyledButton } from "@mantine/core";
import { IconChevronRight } from "@tabler/icons-react";
import { memo } from "react";
import { copiedShare, type JobState, phaseStatus } from "../job/job.ts";
import { formatCount, formatPercent } from "../ui/format.ts";
import { StatusBadge, StatusBar } from "../ui/status.tsx";
import { useIsWide } from "../ui/use-is-wide.ts";
import { errorColor, type JobTable, OUTCOMES } from "./table.ts";
import { TableDetails } from "./table-details.tsx";
import classes from "./table-row.module.css";

interface Props {
  jobId: string;
  jobState: JobState;
  table: JobTable;
  canRetry: boolean;
  isOpen: boolean;
  onOpen(id: string | undefined): void;
}

export const TableRow = memo(function TableRow({ isOpen, onOpen, ...details }: Props) {
  const { table, jobState } = details;
  const isWide = useIsWide();
  const status = phaseStatus(table.phase, jobState);
  const outcome = table.outcome && OUTCOMES[table.outcome];
  const share = table.phase === "COMPLETE" ? 1 : copiedShare(table);

  return (
    <>
      <Table.Tr
        className={classes.row}
        mod={{ open: isOpen }}
        onClick={() => onOpen(isOpen ? undefined : table.id)}
      >
        <Table.Td>
          <Group gap="4px 8px">
            <UnstyledButton className={classes.toggle} aria-expanded={isOpen}>
              <IconChevronRight size={16} />
              <Text span inherit truncate>
                <Text span inherit fw={600}>
                  {table.name}
                </Text>{" "}
                <Text span inherit c="dimmed" ml={4} visibleFrom="sm">
                  {table.label}
                </Text>
              </Text>
            </UnstyledButton>
            {outcome && isWide && <Badge color="gray">{outcome}</Badge>}
          </Group>
          {!isWide && (
            <Text size="xs" c={status.color} ml={24}>
              {status.label}
              {outcome && `: ${outcome.toLowerCase()}`}
            </Text>
          )}
          {table.lastError && !isOpen && isWide && (
            <Text size="xs" c={errorColor(table)} ml={24} truncate>
              {table.lastError}
            </Text>
          )}
        </Table.Td>
        <Table.Td visibleFrom="sm">
          <Group>{isWide && <StatusBadge status={status} />}</Group>
        </Table.Td>
        <Table.Td>
          <Stack gap={3}>
            <Group justify="space-between" fz="xs" gap={4} wrap="nowrap">
              <span>
                {formatCount(table.rowsCopied)}{" "}
                <Text span inherit c="dimmed">
                  {table.rowsCounted === null
                    ? "of an unknown total"
                    : `of ${formatCount(table.rowsCounted)}`}
                </Text>
              </span>
              {share !== null && isWide && formatPercent(share)}
            </Group>
            <StatusBar label={`Progress of ${table.name}`} share={share} status={status} size={4} />
          </Stack>
        </Table.Td>
        <Table.Td ta="right" visibleFrom="sm">
          {table.rowsPerSecond !== null && formatCount(table.rowsPerSecond)}
        </Table.Td>
      </Table.Tr>
      {isOpen && (
        <Table.Tr bg="var(--inset)">
          <Table.Td colSpan={isWide ? 4 : 2} pl={{ sm: 40 }} pt={4} pb="md">
            <TableDetails {...details} />
          </Table.Td>
        </Table.Tr>
      )}
    </>
  );
});
