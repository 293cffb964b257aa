import { Divider, Group, Pagination, Table, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useState } from "react";
import { useLiveList } from "../api/use-live-list.ts";
import { isActive, type Job } from "../job/job.ts";
import { useCan } from "../session/viewer.ts";
import { Loading, Nothing, Panel } from "../ui/panel.tsx";
import { bySize, byUrgency, type JobTable, TableProgress } from "./table.ts";
import { TableRow } from "./table-row.tsx";

const PAGE_SIZE = 20;

export function TablesPanel({ job }: { job: Job }) {
  const { items: tables, problem } = useLiveList(TableProgress, { jobId: job.id });
  const [search, setSearch] = useState("");

  const searchBox = (
    <TextInput
      type="search"
      size="xs"
      aria-label="Find a table"
      placeholder="Find a table"
      leftSection={<IconSearch size={14} />}
      value={search}
      onChange={(event) => setSearch(event.currentTarget.value)}
    />
  );
  return (
    <Panel title="Tables" controls={searchBox} problem={problem}>
      {!tables && !problem && <Loading />}
      {tables?.length === 0 && (
        <Nothing>
          {isActive(job.state)
            ? "The tables appear once the instance's catalog is read."
            : "The job stopped before it had read the instance's catalog."}
        </Nothing>
      )}
      {!!tables?.length && <TableList job={job} tables={tables} search={search.trim().toLowerCase()} />}
    </Panel>
  );
}

function TableList({ job, tables, search }: { job: Job; tables: JobTable[]; search: string }) {
  const [askedPage, setPage] = useState(1);
  // At first the table that most wants watching is open: the largest, or in a stopped job the worst.
  const [openId, setOpenId] = useState(
    () => tables.toSorted(isActive(job.state) ? bySize : byUrgency)[0]?.id,
  );
  const canRetry = useCan("jobs:run") && job.allowedActions.includes("RETRY");

  const found = tables.filter(({ name, label }) => `${name} ${label}`.toLowerCase().includes(search));
  if (found.length === 0) return <Nothing>No table of this job matches.</Nothing>;
  const pages = Math.ceil(found.length / PAGE_SIZE);
  const page = Math.min(askedPage, pages);
  const shown = found.sort(byUrgency).slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);

  return (
    <>
      <Table layout="fixed" className="figures">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Table</Table.Th>
            <Table.Th w={200} visibleFrom="sm">
              Phase
            </Table.Th>
            <Table.Th w={{ base: "48%", sm: "28%" }}>Rows</Table.Th>
            <Table.Th w={100} ta="right" visibleFrom="sm">
              Rows/s
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((table) => (
            <TableRow
              key={table.id}
              jobId={job.id}
              jobState={job.state}
              table={table}
              canRetry={canRetry}
              isOpen={table.id === openId}
              onOpen={setOpenId}
            />
          ))}
        </Table.Tbody>
      </Table>
      {pages > 1 && (
        <>
          <Divider color="var(--track)" />
          <Group justify="flex-end" px="md" py="xs">
            <Pagination size="sm" withControls={false} total={pages} value={page} onChange={setPage} />
          </Group>
        </>
      )}
    </>
  );
}
