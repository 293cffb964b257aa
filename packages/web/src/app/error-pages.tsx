import { Button } from "@mantine/core";
import type { ErrorComponentProps } from "@tanstack/react-router";
import { Entrance } from "../session/entrance.tsx";
import { SessionError } from "../session/session.ts";
import { NotFound } from "../ui/not-found.tsx";

export function NotFoundPage() {
  return <NotFound title="There is no such page" description="Check the address." />;
}

export function ErrorPage({ error }: ErrorComponentProps) {
  const lead = error instanceof SessionError ? `${error.message} ${error.problem.remedy}` : String(error);
  return (
    <Entrance title="This page could not be shown" lead={lead}>
      <Button onClick={() => location.reload()}>Try again</Button>
    </Entrance>
  );
}
