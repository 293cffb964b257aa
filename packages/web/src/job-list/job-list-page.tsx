import { Group, Paper, SegmentedControl, Stack, Title } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Pager, useCursors } from "../ui/pager.tsx";
import { Loading, Nothing } from "../ui/panel.tsx";
import { ProblemAlert } from "../ui/problem-alert.tsx";
import { usePageTitle } from "../ui/use-page-title.ts";
import { FILTERS, type Filter, jobListSearch } from "./filters.ts";
import { JobRow } from "./job-row.tsx";
import { NoJobs } from "./no-jobs.tsx";
import { useJobs } from "./use-jobs.ts";

export function JobListPage() {
  usePageTitle("Jobs");
  const { show = "all" } = useSearch({ from: "/signed-in/jobs" });
  const navigate = useNavigate();
  return (
    <Stack>
      <Group justify="space-between">
        <Title size="h3">Jobs</Title>
        <SegmentedControl
          aria-label="Jobs to show"
          value={show}
          data={Object.entries(FILTERS).map(([value, { label }]) => ({ value, label }))}
          onChange={(next) => navigate({ to: "/jobs", search: jobListSearch({ show: next }) })}
        />
      </Group>
      <JobList key={show} filter={show} />
    </Stack>
  );
}

function JobList({ filter }: { filter: Filter }) {
  const cursors = useCursors();
  const { page, problem } = useJobs(FILTERS[filter].states, cursors.after);
  if (!page && problem) return <ProblemAlert problem={problem} />;

  const isNew = filter === "all" && !cursors.after;
  return (
    <>
      {problem && <ProblemAlert problem={problem} />}
      <Paper withBorder style={{ overflow: "hidden" }}>
        {!page && <Loading />}
        {page?.jobs.length === 0 && (isNew ? <NoJobs /> : <Nothing>There are no such jobs.</Nothing>)}
        {page?.jobs.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
        {page && <Pager cursors={cursors} pageInfo={page.pageInfo} />}
      </Paper>
    </>
  );
}
