import { Alert } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { IconAlertCircle } from "@tabler/icons-react";
import type { Problem } from "../api/problem.ts";

export function ProblemAlert({ problem }: { problem: Problem }) {
  return (
    <Alert color="red" icon={<IconAlertCircle />} title={problem.message}>
      {problem.remedy}
    </Alert>
  );
}

export function notifyProblem({ message, remedy }: Problem): void {
  notifications.show({ color: "red", title: message, message: remedy, autoClose: 10_000 });
}
