import { Badge, Stack, Tabs } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { FailuresTab } from "../failures/failures-tab.tsx";
import { LogPanel } from "../log/log-panel.tsx";
import { SettingsTab } from "../settings/settings-tab.tsx";
import { TablesPanel } from "../tables/tables-panel.tsx";
import { formatCount } from "../ui/format.ts";
import type { Job } from "./job.ts";
import { jobSearch } from "./job-search.ts";

export function JobTabs({ job }: { job: Job }) {
  const { tab = "progress", table } = useSearch({ from: "/signed-in/jobs/$jobId" });
  const navigate = useNavigate({ from: "/jobs/$jobId" });
  const open = (next: string | null) => navigate({ search: jobSearch({ tab: next }), resetScroll: false });

  const findings = job.rowFailureCount || job.verbatimValueCount;
  const badge = findings > 0 && (
    <Badge color={job.rowFailureCount > 0 ? "red" : "yellow"} px={7}>
      {formatCount(findings)}
    </Badge>
  );

  return (
    <Tabs value={tab} onChange={open} keepMounted={false} styles={{ tabSection: { width: "auto" } }}>
      <Tabs.List mb="md">
        <Tabs.Tab value="progress" px={{ base: 8, xs: "md" }}>
          Progress
        </Tabs.Tab>
        <Tabs.Tab value="failures" px={{ base: 8, xs: "md" }} rightSection={badge}>
          Row-Level Failures
        </Tabs.Tab>
        <Tabs.Tab value="settings" px={{ base: 8, xs: "md" }}>
          Settings
        </Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="progress">
        <Stack>
          <TablesPanel job={job} />
          <LogPanel jobId={job.id} />
        </Stack>
      </Tabs.Panel>
      <Tabs.Panel value="failures">
        <FailuresTab key={table} job={job} table={table} onShowAll={() => open("failures")} />
      </Tabs.Panel>
      <Tabs.Panel value="settings">
        <SettingsTab job={job} />
      </Tabs.Panel>
    </Tabs>
  );
}
