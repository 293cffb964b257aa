import { expect, test } from "vitest";
import { type Finished, runFirn, startFirnServer } from "../support/firn.ts";
import { onServer, serveSource, serveSourceQuickly } from "./source.ts";

/** The cause on one line and the remedy on the next, once, with no stack trace. */
function expectOneMessage({ status, stderr }: Finished, expectedStatus: number, words: RegExp) {
  const message = stderr.replace(/^The embedded archive is in .*\n.*\n/, "");
  expect(message).toMatch(/^firn: .+\n.+\n$/);
  expect(message).toMatch(words);
  expect(status).toBe(expectedStatus);
}

/** A loopback address that was ours a moment ago, and where nothing listens now. */
async function closedAddress(): Promise<string> {
  const { simulator } = await serveSource();
  const { host } = new URL(simulator.url);
  await simulator.close();
  return host;
}

const MIRROR = ["mirror", "--tables", "u_order"];

test.each([
  ["before there is a job state", serveSource],
  ["through the job state", serveSourceQuickly],
])("a wrong password is tried once, %s", async (_when, serve) => {
  const { simulator, variables } = await serve();
  const finished = await runFirn(MIRROR, { ...variables, FIRN_SN_PASSWORD: "hunter2" });
  expectOneMessage(finished, 1, /password/);
  expect(finished.stderr).not.toContain("hunter2");
  expect(simulator.requests).toHaveLength(1);
});

test("an unknown table gets a suggestion", async () => {
  const { variables } = await serveSourceQuickly();
  expectOneMessage(
    await runFirn(["mirror", "--tables", "u_depot,u_ordre"], variables),
    2,
    /Did you mean "u_order"\?/,
  );
});

test("an instance that has gone away is named, though its connection was saved", async () => {
  const { simulator, variables } = await serveSourceQuickly();
  expect((await runFirn(["mirror", "--tables", "u_depot"], variables)).status).toBe(0);
  const { host } = new URL(simulator.url);
  await simulator.close();
  expectOneMessage(await runFirn(MIRROR, variables), 1, new RegExp(host));
});

test.each(["postgres", "mariadb"])(
  "an unreachable %s archive is named, without its password",
  async (scheme) => {
    const { variables } = await serveSource();
    const address = await closedAddress();
    const finished = await runFirn(
      [...MIRROR, "--archive", `${scheme}://firn:hunter2@${address}/archive`],
      variables,
    );
    expectOneMessage(finished, 1, new RegExp(address));
    expect(finished.stdout + finished.stderr).not.toContain("hunter2");
  },
);

test("an unreachable job state is named, without its password", async () => {
  const address = await closedAddress();
  const finished = await runFirn(["worker", "--state", `postgres://firn:hunter2@${address}/state`]);
  expectOneMessage(finished, 1, new RegExp(address));
  expect(finished.stderr).not.toContain("hunter2");
});

test("a server that is not there, or that refuses the token, is named", async () => {
  const { variables } = await serveSource();
  const run = (url) => runFirn([...MIRROR, "--server", url], { ...variables, FIRN_TOKEN: "not-a-token" });
  expectOneMessage(await run(`http://${await closedAddress()}`), 1, /No Firn server answers/);
  expectOneMessage(
    await run((await startFirnServer([], await onServer("FIRN_STATE"))).url),
    1,
    /did not accept the token/,
  );
});

test("a port that is taken is named", async () => {
  const { simulator } = await serveSource();
  const { port } = new URL(simulator.url);
  for (const command of ["serve", "simulate"]) {
    expectOneMessage(
      await runFirn([command, "--port", port], await onServer("FIRN_STATE")),
      1,
      new RegExp(port),
    );
  }
});
