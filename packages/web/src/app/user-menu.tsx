import { Avatar, Menu, UnstyledButton } from "@mantine/core";
import { IconLogout } from "@tabler/icons-react";
import { useRouter } from "@tanstack/react-router";
import { signOut } from "../session/session.ts";
import { useViewer } from "../session/viewer.ts";
import { notifyProblem } from "../ui/problem-alert.tsx";

export function UserMenu() {
  const router = useRouter();
  const { name, role } = useViewer();

  async function leave() {
    const problem = await signOut();
    if (problem) notifyProblem(problem);
    else await router.invalidate();
  }

  return (
    <Menu position="bottom-end" width={220} shadow="md">
      <Menu.Target>
        <UnstyledButton aria-label={`Account of ${name}`} bdrs="xl">
          <Avatar name={name} color="blue" size={32} />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          Signed in as <b>{name}</b> {role && `(${role.toLowerCase()})`}
        </Menu.Label>
        <Menu.Item leftSection={<IconLogout size={16} />} onClick={leave}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
