import type { DataDirectory } from "../data-directory.ts";
import { ServerProblem } from "../problem.ts";
import type { StateDriver } from "./driver.ts";
import { Events } from "./events.ts";
import { openInstallation } from "./installation.ts";
import { migrate } from "./migrate.ts";
import { PrismaClient } from "./models.ts";
import { WorkQueue } from "./queue.ts";
import { lock, nowIn } from "./sql.ts";
import type { Vault } from "./vault.ts";

/** The job state, with the queue and the events that live in its database. */
export interface State {
  readonly installationId: string;
  readonly isEmbedded: boolean;
  readonly db: PrismaClient;
  readonly vault: Vault;
  readonly events: Events;
  /** Never used inside a transaction: the embedded database has one connection. */
  readonly queue: WorkQueue;
  now(): Promise<Date>;
  vacuum(): Promise<void>;
  close(): Promise<void>;
}

async function openDriver(directory: DataDirectory, url: string | undefined): Promise<StateDriver> {
  if (url !== undefined) return (await import("./server-driver.ts")).openServerDriver(url);
  return (await import("./embedded-driver.ts")).openEmbeddedDriver(directory.statePath);
}

function explainRefusal(error: unknown): unknown {
  const refusal = /permission denied for \w+ \w+/.exec(String(error));
  if (!refusal) return error;
  const remedy = "Let its user create schemas: GRANT CREATE ON DATABASE name TO user.";
  return new ServerProblem("STATE_UNREACHABLE", `Cannot set up the job state: ${refusal[0]}.`, remedy);
}

export async function openState(directory: DataDirectory, url?: string, key?: string): Promise<State> {
  const driver = await openDriver(directory, url);
  const transactionOptions = { maxWait: 30_000, timeout: 60_000 };
  const db = new PrismaClient({ adapter: driver.adapter, transactionOptions });
  const disconnect = () => db.$disconnect().finally(() => driver.close());
  try {
    const { id, vault } = await db.$transaction(async (transaction) => {
      await lock(transaction, "migrate");
      await migrate(transaction);
      return openInstallation(transaction, directory, key);
    });
    const events = new Events();
    await events.listenTo(driver);
    const queue = await (url === undefined
      ? WorkQueue.open(driver)
      : // pg-boss's own set-up fails when two processes run it at once.
        db.$transaction((transaction) => lock(transaction, "migrate").then(() => WorkQueue.open(driver))));
    return {
      installationId: id,
      isEmbedded: url === undefined,
      db,
      vault,
      events,
      queue,
      now: () => nowIn(db),
      vacuum: () => driver.vacuum(),
      close: () => queue.close().finally(disconnect),
    };
  } catch (error) {
    await disconnect();
    throw explainRefusal(error);
  }
}
