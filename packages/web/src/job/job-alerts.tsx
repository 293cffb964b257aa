import { Alert, Code } from "@mantine/core";
import { useInterval } from "@mantine/hooks";
import { IconHourglass } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useQuery } from "urql";
import { graphql } from "../api/graphql.ts";
import { ProblemAlert } from "../ui/problem-alert.tsx";
import { Countdown, useNowMs } from "../ui/time.tsx";
import { isActive, type Job } from "./job.ts";

const WORKER_CHECK_INTERVAL_MS = 10_000;

const Workers = graphql(`query Workers { workers { id } }`);

/** Red is for what needs a person, yellow for what passes by itself. */
export function JobAlerts({ job }: { job: Job }) {
  if (isActive(job.state)) return <Delays job={job} />;
  return job.problem && <ProblemAlert problem={job.problem} />;
}

function Delays({ job }: { job: Job }) {
  const [{ data }, checkWorkers] = useQuery({ query: Workers });
  useInterval(() => checkWorkers(), WORKER_CHECK_INTERVAL_MS, { autoInvoke: true });
  const nowMs = useNowMs();
  const { pausedUntil } = job.instance.budget;

  if (data?.workers.length === 0) {
    return (
      <Delay title="No worker is running">
        The job waits until one is. Start it with <Code>firn worker</Code> and this server's state database.
      </Delay>
    );
  }
  if (pausedUntil && Date.parse(pausedUntil) > nowMs) {
    return (
      <Delay title="The instance asked Firn to wait">
        Requests go on in <Countdown until={pausedUntil} />.
      </Delay>
    );
  }
  if (job.nextAttemptAt && Date.parse(job.nextAttemptAt) > nowMs) {
    return (
      <Delay title="Some work was interrupted">
        It is tried again in <Countdown until={job.nextAttemptAt} />. The log says what happened.
      </Delay>
    );
  }
  return null;
}

function Delay({ title, children }: { title: string; children: ReactNode }) {
  return (
    // An alert's countdown would be read aloud every second.
    <Alert color="yellow" role="note" icon={<IconHourglass />} title={title}>
      {children}
    </Alert>
  );
}
