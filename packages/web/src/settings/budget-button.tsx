import { ActionIcon, Button, Group, Modal, NumberInput, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconPencil } from "@tabler/icons-react";
import { type SubmitEvent, useState } from "react";
import { graphql } from "../api/graphql.ts";
import { ProblemFields } from "../api/problem.ts";
import { useChange } from "../api/use-change.ts";
import type { Job } from "../job/job.ts";
import { useCan } from "../session/viewer.ts";
import { formatCount } from "../ui/format.ts";

const MOST_CONCURRENT = 256;
const LARGEST_INT = 2 ** 31 - 1;

const SetBudget = graphql(
  `mutation SetBudget($instanceId: ID!, $concurrent: Int!, $perHour: Int) {
    result: setRequestBudget(
      instanceId: $instanceId, maxConcurrentRequests: $concurrent, maxRequestsPerHour: $perHour
    ) { __typename ...ProblemFields }
  }`,
  [ProblemFields],
);

interface Props {
  instance: Job["instance"];
  onChanged(): void;
}

export function BudgetButton({ instance, onChanged }: Props) {
  const [isOpen, { open, close }] = useDisclosure(false);
  if (!useCan("connections:manage")) return null;
  return (
    <>
      <ActionIcon
        variant="subtle"
        size="sm"
        aria-label="Change the budget"
        title="Change the budget"
        onClick={open}
      >
        <IconPencil size={16} />
      </ActionIcon>
      <Modal opened={isOpen} onClose={close} title={`Request budget of ${instance.name}`}>
        <BudgetForm instance={instance} onChanged={onChanged} onClose={close} />
      </Modal>
    </>
  );
}

function rangeError(value: number | string, most: number): string | undefined {
  const isInRange = value === "" || (Number(value) >= 1 && Number(value) <= most);
  return isInRange ? undefined : `Enter a number from 1 to ${formatCount(most)}.`;
}

function BudgetForm({ instance, onChanged, onClose }: Props & { onClose(): void }) {
  const [concurrent, setConcurrent] = useState<number | string>(instance.budget.maxConcurrentRequests);
  const [perHour, setPerHour] = useState<number | string>(instance.budget.maxRequestsPerHour ?? "");
  const { run, isRunning } = useChange(SetBudget);
  const concurrentError = rangeError(concurrent, MOST_CONCURRENT);
  const perHourError = rangeError(perHour, LARGEST_INT);
  const wholeNumber = { min: 1, allowDecimal: false, allowNegative: false, clampBehavior: "none" } as const;

  async function save(event: SubmitEvent) {
    event.preventDefault();
    const limits = { concurrent: Number(concurrent), perHour: perHour === "" ? null : Number(perHour) };
    if (!(await run({ instanceId: instance.id, ...limits }))) return;
    onChanged();
    onClose();
  }

  return (
    <form onSubmit={save}>
      <Stack>
        <Text size="sm" c="dimmed">
          All jobs and workers that read this instance share its budget. Running jobs follow a change at once.
        </Text>
        <NumberInput
          {...wholeNumber}
          label="Requests at once"
          error={concurrentError}
          max={MOST_CONCURRENT}
          required
          withAsterisk={false}
          data-autofocus
          value={concurrent}
          onChange={setConcurrent}
        />
        <NumberInput
          {...wholeNumber}
          label="Requests an hour"
          placeholder="No limit"
          error={perHourError}
          max={LARGEST_INT}
          thousandSeparator=","
          value={perHour}
          onChange={setPerHour}
        />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" disabled={!!(concurrentError ?? perHourError)} loading={isRunning}>
            Save
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
