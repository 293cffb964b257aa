import { Button, Divider, Group, Text } from "@mantine/core";
import { useState } from "react";

/** The cursors by which a list was paged so far, which lead back as well. */
export function useCursors() {
  const [trail, setTrail] = useState<string[]>([]);
  return { after: trail.at(-1), trail, setTrail };
}

interface Props {
  cursors: ReturnType<typeof useCursors>;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export function Pager({ cursors: { trail, setTrail }, pageInfo: { hasNextPage, endCursor } }: Props) {
  if (trail.length === 0 && !hasNextPage) return null;
  return (
    <>
      <Divider color="var(--track)" />
      <Group justify="flex-end" px="md" py="xs" gap="xs">
        <Text size="sm" c="dimmed" mr="xs">
          Page {trail.length + 1}
        </Text>
        <Button
          size="xs"
          variant="default"
          disabled={trail.length === 0}
          onClick={() => setTrail(trail.slice(0, -1))}
        >
          Previous
        </Button>
        <Button
          size="xs"
          variant="default"
          disabled={!hasNextPage || trail.at(-1) === endCursor}
          onClick={() => endCursor && setTrail([...trail, endCursor])}
        >
          Next
        </Button>
      </Group>
    </>
  );
}
