import { expect, test } from "vitest";
import { FirnProcess, runFirn, startFirnServer } from "../support/firn.ts";
import { ORDERS, onServer, ordersSent, serveSource, stallAfterPages } from "./source.ts";

const MIRROR = ["mirror", "--tables", "u_order"];
const JOB_STATES = "{ jobs { nodes { id state } } }";

async function withEmbeddedState() {
  const { simulator, variables } = await serveSource();
  return { simulator, variables: { ...variables, ...(await onServer("FIRN_ARCHIVE")) } };
}

test("a command hands its job to the server that owns the data directory, and Ctrl-C pauses it there", async () => {
  const { simulator, variables } = await withEmbeddedState();
  const server = await startFirnServer([], { FIRN_DATA_DIR: variables.FIRN_DATA_DIR });
  const stall = stallAfterPages(simulator, 2);

  const command = new FirnProcess(MIRROR, variables);
  await stall.reached();
  expect(await command.stop("SIGINT")).toMatchObject({
    status: 130,
    stdout: expect.stringContaining(server.url),
  });
  expect((await server.graphql(JOB_STATES)).jobs.nodes).toMatchObject([{ state: "PAUSED" }]);

  stall.release();
  expect((await runFirn(MIRROR, variables)).status).toBe(0);
  expect((await server.graphql(JOB_STATES)).jobs.nodes).toMatchObject([{ state: "COMPLETE" }]);
});

test("a command that owns the data directory runs other jobs too, and the same command follows it", async () => {
  const { simulator, variables } = await withEmbeddedState();
  const stall = stallAfterPages(simulator, 2);
  const owner = new FirnProcess(MIRROR, variables);
  await stall.reached();

  expect((await runFirn(["mirror", "--tables", "u_depot"], variables)).status).toBe(0);

  const [leaving, staying] = [new FirnProcess(MIRROR, variables), new FirnProcess(MIRROR, variables)];
  await Promise.all([leaving, staying].map((follower) => follower.printed(/^Following job/)));
  expect(await leaving.stop("SIGINT")).toMatchObject({
    status: 130,
    stderr: expect.stringContaining("goes on"),
  });

  // The owner finishes and leaves before this follower has asked for the verdict.
  staying.signal("SIGSTOP");
  stall.release();
  expect((await owner.finished).status).toBe(0);
  const { status, stdout, stderr } = await staying.stop("SIGCONT");
  expect(status, stderr).toBe(0);
  expect(stdout).toContain("Complete: 600 rows");
  expect(ordersSent(simulator)).toBe(ORDERS);
});

test("when the owner dies, the command that was waiting finishes the job itself", async () => {
  const { simulator, variables } = await withEmbeddedState();
  const server = await startFirnServer([], { FIRN_DATA_DIR: variables.FIRN_DATA_DIR });
  const stall = stallAfterPages(simulator, 2);
  const command = new FirnProcess(MIRROR, variables);
  await stall.reached();

  await server.command.stop("SIGKILL");
  stall.release();
  expect(await command.finished).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Complete: 600 rows"),
  });
});

test("--server runs the job there, and a token that may only run jobs uses the saved connection", async () => {
  const { simulator, variables } = await serveSource();
  const server = await startFirnServer([], await onServer("FIRN_STATE"));
  const { createApiToken } = await server.graphql(`mutation {
    createApiToken(input: { name: "cron", permissions: [JOBS_RUN, PROGRESS_READ] }) { ... on NewApiToken { secret } }
  }`);
  const asOperator = {
    FIRN_SERVER: server.url,
    FIRN_TOKEN: createApiToken.secret,
    FIRN_INSTANCE: simulator.url,
  };
  expect(await runFirn(MIRROR, asOperator)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Ask an admin to add it"),
  });

  const asAdmin = await runFirn([...MIRROR, "--server", `${server.url}/graphql`], {
    ...variables,
    FIRN_TOKEN: server.token,
  });
  expect(asAdmin.status).toBe(0);
  expect((await runFirn(MIRROR, asOperator)).status).toBe(0);
  expect((await server.graphql(JOB_STATES)).jobs.nodes).toMatchObject([
    { state: "COMPLETE" },
    { state: "COMPLETE" },
  ]);
});
