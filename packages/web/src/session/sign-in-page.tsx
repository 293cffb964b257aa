import { CredentialsForm } from "./credentials-form.tsx";
import { Entrance } from "./entrance.tsx";
import { signIn } from "./session.ts";

export function SignInPage() {
  return (
    <Entrance title="Sign in">
      <CredentialsForm submitLabel="Sign in" send={signIn} />
    </Entrance>
  );
}
