import { Anchor, Group, Skeleton, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useLiveList } from "../api/use-live-list.ts";
import type { JobState } from "../job/job.ts";
import { countOf } from "../ui/format.ts";
import { ProblemAlert } from "../ui/problem-alert.tsx";
import { toStrips } from "./layout.ts";
import { RangeStrips } from "./range-strips.tsx";
import { ShardProgress } from "./shard.ts";
import { ShardList } from "./shard-list.tsx";

export function Shards({ jobId, jobState, table }: { jobId: string; jobState: JobState; table: string }) {
  const { items: shards, problem } = useLiveList(ShardProgress, { jobId, table });
  const [showsAll, { toggle }] = useDisclosure(false);
  if (problem) return <ProblemAlert problem={problem} />;
  if (!shards) return <Skeleton h={44} />;
  if (shards.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        It has no shards.
      </Text>
    );
  }

  const listed = showsAll ? shards : shards.filter((shard) => shard.lastError);
  return (
    <Stack gap={6}>
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <Text size="xs" c="dimmed">
          {countOf(shards.length, "shard")}, by class and range of sys_id
        </Text>
        <Anchor component="button" size="xs" flex="none" aria-expanded={showsAll} onClick={toggle}>
          {showsAll ? "Hide the list" : "List the shards"}
        </Anchor>
      </Group>
      <RangeStrips strips={toStrips(shards)} jobState={jobState} />
      {listed.length > 0 && <ShardList shards={listed} jobState={jobState} />}
    </Stack>
  );
}
