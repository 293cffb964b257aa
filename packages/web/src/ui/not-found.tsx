import { Button, EmptyState } from "@mantine/core";
import { IconMapOff } from "@tabler/icons-react";
import { Link } from "@tanstack/react-router";
import { usePageTitle } from "./use-page-title.ts";

export function NotFound({ title, description }: { title: string; description: string }) {
  usePageTitle("Not found");
  return (
    <EmptyState py={96} variant="light" icon={<IconMapOff />} title={title} description={description}>
      <EmptyState.Actions>
        <Button component={Link} to="/jobs" variant="default">
          Go to the jobs
        </Button>
      </EmptyState.Actions>
    </EmptyState>
  );
}
