import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { createDatabase, ENGINES } from "../../../../test/support/databases.ts";
import { createLogger, openRuntime } from "../../src/index.ts";

export const NO_POSTGRES = !ENGINES.includes("postgres");
export const KEY = "a key for tests, which is long enough";
export const ADMIN_TOKEN = "an-admin-token-for-tests";
export const PROBLEM = "... on Problem { code message remedy }";

/** Retries that would take minutes take a second. */
export const QUICK = {
  maxInterruptions: 2,
  backoffBaseMs: 50,
  heartbeatMs: 300,
  requestRetry: { attempts: 2, baseDelayMs: 1, maxDelayMs: 1 },
};

export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 50 });

export async function temporaryDirectory() {
  const path = await mkdtemp(join(tmpdir(), "firn-server-"));
  onTestFinished(() => rm(path, { recursive: true, force: true }));
  return path;
}

export async function freshDatabase(engine = "postgres") {
  const database = await createDatabase(engine);
  onTestFinished(() => database.drop());
  return database.url;
}

/** A runtime that is closed with the test. Its state is on the server unless `stateUrl` is given as null. */
export async function openFirn(options = {}) {
  const dataDir = options.dataDir ?? (await temporaryDirectory());
  const stateUrl = options.stateUrl === undefined ? await freshDatabase() : (options.stateUrl ?? undefined);
  const logged = [];
  const runtime = await openRuntime({
    logger: createLogger({ level: "debug", destination: { write: (line) => logged.push(JSON.parse(line)) } }),
    ...options,
    env: { FIRN_ENCRYPTION_KEY: KEY, FIRN_ADMIN_TOKEN: ADMIN_TOKEN, ...options.env },
    dataDir,
    stateUrl,
  });
  onTestFinished(() => runtime.close());

  /** The value of the operation's only root field. */
  async function call(query, variables = {}) {
    const { data, errors } = await runtime.execute({ query, variables });
    expect(errors).toBeUndefined();
    return Object.values(data)[0];
  }

  async function collect(query, variables = {}) {
    const messages = [];
    for await (const { data, errors } of runtime.subscribe({ query, variables })) {
      expect(errors).toBeUndefined();
      messages.push(Object.values(data)[0]);
    }
    return messages;
  }

  return { runtime, dataDir, stateUrl, logged, call, collect };
}
