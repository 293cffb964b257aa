import { Anchor, Button, Code, CopyButton, EmptyState, Group, Stack, Text } from "@mantine/core";
import { IconStack2 } from "@tabler/icons-react";
import { GRAPHQL_PATH } from "../api/api-provider.tsx";

const COMMAND = `export FIRN_SN_USER=reader FIRN_SN_PASSWORD=secret
firn mirror --instance https://acme.service-now.com --tables incident,sys_user`;

export function NoJobs() {
  return (
    <Stack maw={680} mx="auto" px="md" py={56} gap="xs">
      <EmptyState
        variant="light"
        icon={<IconStack2 />}
        title="No jobs yet"
        description="A job appears here the moment that it starts."
        mb="lg"
      />
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm">Start one on this server's machine, with your own instance and account:</Text>
        <CopyButton value={COMMAND}>
          {({ copied, copy }) => (
            <Button size="compact-xs" variant="subtle" flex="none" onClick={copy}>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
      </Group>
      <Code block p="md" style={{ whiteSpace: "pre-wrap" }}>
        {COMMAND}
      </Code>
      <Text size="sm" c="dimmed">
        A script calls <Code>startMirrorJob</Code>, which you can try in the{" "}
        <Anchor inherit href={GRAPHQL_PATH} target="_blank">
          API explorer
        </Anchor>
        . To look around without an instance, start Firn with <Code>firn serve --demo</Code>.
      </Text>
    </Stack>
  );
}
