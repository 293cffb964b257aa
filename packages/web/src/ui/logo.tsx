import { Group, Text } from "@mantine/core";

export function Logo({ size }: { size: number }) {
  return (
    <Group gap={size / 3} wrap="nowrap">
      <img src="/logo.svg" alt="" width={size} height={size} />
      <Text fw={700} fz={size * 0.68} lts="-0.02em">
        Firn
      </Text>
    </Group>
  );
}
