import { Code } from "@mantine/core";
import { useLocation } from "@tanstack/react-router";
import { CredentialsForm } from "./credentials-form.tsx";
import { Entrance } from "./entrance.tsx";
import { createFirstAdmin } from "./session.ts";

export function SetupPage() {
  const token = new URLSearchParams(useLocation().hash).get("token");
  if (!token) {
    const lead = (
      <>
        Firn has no users yet. <Code>firn serve</Code> prints a one-time link when it starts: open that link
        to create the first admin.
      </>
    );
    return <Entrance title="Open your setup link" lead={lead} />;
  }
  return (
    <Entrance title="Welcome to Firn" lead="Create the first admin. This link works only once.">
      <CredentialsForm
        submitLabel="Create admin"
        isNewUser
        send={(admin) => createFirstAdmin(token, admin)}
      />
    </Entrance>
  );
}
