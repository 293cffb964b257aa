import { Center, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Logo } from "../ui/logo.tsx";
import { usePageTitle } from "../ui/use-page-title.ts";

interface Props {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}

/** The frame of the pages that are shown before sign-in. */
export function Entrance({ title, lead, children }: Props) {
  usePageTitle(title);
  return (
    <Center component="main" mih="90dvh" p="md">
      <Stack w="100%" maw={420} align="center" gap="lg">
        <Logo size={36} />
        <Paper withBorder p="xl" w="100%">
          <Stack>
            <Stack gap={4}>
              <Title size="h3">{title}</Title>
              {lead && (
                <Text c="dimmed" size="sm">
                  {lead}
                </Text>
              )}
            </Stack>
            {children}
          </Stack>
        </Paper>
      </Stack>
    </Center>
  );
}
