import { Paper, Table, Text } from "@mantine/core";
import { Fragment } from "react";
import { type JobState, phaseStatus } from "../job/job.ts";
import { formatCount, hostOf, NO_VALUE } from "../ui/format.ts";
import { Identifier } from "../ui/identifier.tsx";
import { StatusBadge } from "../ui/status.tsx";
import { describeRange, describeRows, type Shard } from "./shard.ts";

const COLUMNS = ["Shard", "Class", "Range", "Phase", "Rows", "Rows/s", "Cursor", "Node"];

export function ShardList({ shards, jobState }: { shards: Shard[]; jobState: JobState }) {
  return (
    <Paper withBorder mt={6} mah={420} style={{ overflow: "auto" }}>
      <Table
        layout="auto"
        aria-label="Shards"
        fz="xs"
        verticalSpacing={6}
        horizontalSpacing="sm"
        stickyHeader
      >
        <Table.Thead>
          <Table.Tr>
            {COLUMNS.map((column) => (
              <Table.Th key={column}>{column}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody style={{ whiteSpace: "nowrap" }}>
          {shards
            .toSorted((a, b) => a.number - b.number)
            .map((shard) => (
              <Fragment key={shard.id}>
                <Table.Tr style={shard.lastError ? { borderBottom: "none" } : undefined}>
                  <Table.Td>{shard.number}</Table.Td>
                  <Table.Td>{shard.className}</Table.Td>
                  <Table.Td>
                    <Identifier>{describeRange(shard)}</Identifier>
                  </Table.Td>
                  <Table.Td>
                    <StatusBadge status={phaseStatus(shard.phase, jobState)} />
                  </Table.Td>
                  <Table.Td>{describeRows(shard)}</Table.Td>
                  <Table.Td>{formatCount(shard.rowsPerSecond)}</Table.Td>
                  <Table.Td>
                    <Identifier>{shard.cursor ?? NO_VALUE}</Identifier>
                  </Table.Td>
                  <Table.Td>{hostOf(shard.node)}</Table.Td>
                </Table.Tr>
                {shard.lastError && (
                  <Table.Tr>
                    <Table.Td />
                    <Table.Td colSpan={COLUMNS.length - 1} pt={0}>
                      <Text
                        inherit
                        c={shard.phase === "FAILED" ? "red" : "yellow"}
                        style={{ whiteSpace: "normal" }}
                      >
                        {shard.lastError}
                      </Text>
                    </Table.Td>
                  </Table.Tr>
                )}
              </Fragment>
            ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}
