// Mirrors tables, retries once what has failed, and then verifies the archive against the instance.
//
//   npm install graphql graphql-ws ws tsx
//   FIRN_SERVER=https://firn.example.com FIRN_TOKEN=... npx tsx mirror-and-verify.ts INSTANCE ARCHIVE TABLE...
//
// INSTANCE and ARCHIVE are the names of saved connections. The token needs jobs:run and progress:read.
// Exit status: 0 complete and verified, 1 failed, 2 wrong usage, 3 gaps or differences.
import { randomUUID } from "node:crypto";
import { createClient } from "graphql-ws";
import WebSocket from "ws";

interface Problem {
  message: string;
  remedy: string;
}

interface Job {
  id: string;
  kind: string;
  state: string;
  allowedActions: string[];
  rowsCopied: number;
  problem: Problem | null;
}

const PROBLEM = "... on Problem { message remedy }";
const STARTED = `{ ... on JobStart { job { id } } ${PROBLEM} }`;
const INSTANCE = "query ($name: String!) { instance(name: $name) { id } }";
const ARCHIVE = "query ($name: String!) { archive(name: $name) { id } }";
const MIRROR = `mutation ($input: StartMirrorJobInput!) { startMirrorJob(input: $input) ${STARTED} }`;
const VERIFY = `mutation ($input: StartVerifyJobInput!) { startVerifyJob(input: $input) ${STARTED} }`;
const RETRY = `mutation ($id: ID!) { retryJob(id: $id) { ${PROBLEM} } }`;
const PROGRESS = `subscription ($id: ID!) {
  jobProgress(jobId: $id) { id kind state allowedActions rowsCopied problem { message remedy } }
}`;

const { FIRN_SERVER, FIRN_TOKEN } = process.env;
const [instance, archive, ...tables] = process.argv.slice(2);
if (!FIRN_SERVER || !FIRN_TOKEN || !instance || !archive || tables.length === 0) {
  console.error("Set FIRN_SERVER and FIRN_TOKEN, and give an instance, an archive and tables.");
  process.exit(2);
}

// After a lost connection the client sends its open operations again, and a subscription catches up by itself.
const client = createClient({
  url: `${FIRN_SERVER.replace(/^http/, "ws").replace(/\/$/, "")}/graphql`,
  webSocketImpl: WebSocket,
  connectionParams: { authorization: `Bearer ${FIRN_TOKEN}` },
  shouldRetry: (event) => (event as { code?: number }).code !== 4403,
});

const explained = ({ message, remedy }: Problem) => new Error(`${message} ${remedy}`);

/** The values of the operation's only field. Errors and problems are thrown. */
async function* run<Value>(query: string, variables: Record<string, unknown>): AsyncGenerator<Value> {
  for await (const { data, errors } of client.iterate({ query, variables })) {
    if (errors?.[0]) throw new Error(errors[0].message);
    const [value] = Object.values(data ?? {}) as (Value & Partial<Problem>)[];
    if (value?.remedy) throw explained(value as Problem);
    yield value as Value;
  }
}

async function request<Value>(query: string, variables: Record<string, unknown>): Promise<Value> {
  for await (const value of run<Value>(query, variables)) return value;
  throw new Error("The server did not answer.");
}

async function idOf(query: string, name?: string): Promise<string> {
  const connection = await request<{ id: string } | null>(query, { name });
  if (!connection) throw new Error(`There is no connection named "${name}".`);
  return connection.id;
}

/** The subscription ends when the job does. It stays open for one that has paused itself, as for a full disk. */
async function follow(id: string): Promise<Job> {
  let last: Job | undefined;
  for await (const job of run<Job>(PROGRESS, { id })) {
    if (job.state !== last?.state) console.log(`${job.kind} ${job.state}`);
    if (job.state === "PAUSED" && job.problem) throw explained(job.problem);
    last = job;
  }
  if (!last) throw new Error("The job was deleted.");
  return last;
}

async function runJob(mutation: string, input: object): Promise<Job> {
  const started = await request<{ job: Job }>(mutation, {
    input: { ...input, idempotencyKey: randomUUID() },
  });
  let job = await follow(started.job.id);
  if (job.state !== "CANCELLED" && job.allowedActions.includes("RETRY")) {
    await request(RETRY, { id: job.id });
    job = await follow(job.id);
  }
  if (job.state.startsWith("COMPLETE")) return job;
  throw job.problem ? explained(job.problem) : new Error(`The job is ${job.state.toLowerCase()}.`);
}

try {
  const input = {
    instanceId: await idOf(INSTANCE, instance),
    archiveId: await idOf(ARCHIVE, archive),
    tables,
  };
  const mirror = await runJob(MIRROR, input);
  const verification = await runJob(VERIFY, input);
  const isWhole = mirror.state === "COMPLETE" && verification.state === "COMPLETE";
  console.log(`${mirror.rowsCopied} rows copied, ${isWhole ? "and verified" : "with gaps or differences"}.`);
  process.exitCode = isWhole ? 0 : 3;
} catch (error) {
  // The client also throws lists of GraphQL errors, and a socket's events.
  const [{ message, code, reason }] = [error].flat() as [
    { message?: string; code?: number; reason?: string },
  ];
  console.error(message || `The connection was closed: ${code} ${reason}`);
  process.exitCode = 1;
} finally {
  await client.dispose();
}
