import { Alert, Container, Group } from "@mantine/core";
import { ModalsProvider } from "@mantine/modals";
import { IconPlugConnectedX } from "@tabler/icons-react";
import { Link, Outlet, useRouter } from "@tanstack/react-router";
import { useCallback } from "react";
import { ApiProvider, GRAPHQL_PATH, useConnectionStatus } from "../api/api-provider.tsx";
import { forgetSession } from "../session/session.ts";
import { Logo } from "../ui/logo.tsx";
import classes from "./shell.module.css";
import { ThemeToggle } from "./theme-toggle.tsx";
import { UserMenu } from "./user-menu.tsx";

export function Shell() {
  const router = useRouter();
  const checkSession = useCallback(() => {
    forgetSession();
    void router.invalidate();
  }, [router]);

  return (
    <ApiProvider onRefused={checkSession}>
      <ModalsProvider>
        <header className={classes.header}>
          <a href="#main" className={`${classes.link} ${classes.skip}`}>
            Skip to content
          </a>
          <Container size="xl">
            <Group h={56} gap="xs" wrap="nowrap">
              <Logo size={28} />
              <Group component="nav" aria-label="Main" gap={2} ml={{ sm: "lg" }} flex={1} wrap="nowrap">
                <Link to="/jobs" className={classes.link}>
                  Jobs
                </Link>
                <a href={GRAPHQL_PATH} target="_blank" rel="noreferrer" className={classes.link}>
                  API
                </a>
              </Group>
              <ThemeToggle />
              <UserMenu />
            </Group>
          </Container>
          <OfflineNotice />
        </header>
        <Container component="main" id="main" size="xl" py="lg">
          <Outlet />
        </Container>
      </ModalsProvider>
    </ApiProvider>
  );
}

function OfflineNotice() {
  if (useConnectionStatus() !== "offline") return null;
  return (
    <Alert color="yellow" radius={0} py="xs" px={0}>
      <Container size="xl">
        <Group gap="xs" wrap="nowrap">
          <IconPlugConnectedX size={18} style={{ flex: "none" }} />
          <span>
            <b>Connection lost.</b> Trying again: this page catches up as soon as the server answers.
          </span>
        </Group>
      </Container>
    </Alert>
  );
}
