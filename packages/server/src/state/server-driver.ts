import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { ServerProblem } from "../problem.ts";
import type { Listener, StateDriver } from "./driver.ts";

const RECONNECT_MS = 1000;

function configOf(url: string): pg.PoolConfig {
  if (!URL.canParse(url) || !/^postgres(ql)?:$/.test(new URL(url).protocol)) {
    const remedy = "Write it like postgres://user:password@host/database, with any @, # or % encoded.";
    throw new ServerProblem("INVALID_URL", "The job state's URL is not a PostgreSQL URL.", remedy);
  }
  return {
    connectionString: url,
    application_name: "firn",
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    statement_timeout: 60_000,
    query_timeout: 65_000,
    // A frozen process must lose its row locks before it loses its lease.
    idle_in_transaction_session_timeout: 10_000,
  };
}

function unreachable(url: string, error: Error & { code?: string }): ServerProblem {
  const { host, pathname } = new URL(url);
  return new ServerProblem(
    "STATE_UNREACHABLE",
    `Cannot open the job state at ${host}${pathname}: ${error.message || error.code}.`,
    "Check the URL's host, user and password, that its server is running, and that the database exists.",
  );
}

/** Listens on a connection of its own, and on a new one whenever that is lost. */
class Listening {
  #client: pg.Client | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(
    private readonly config: pg.ClientConfig,
    private readonly channel: string,
    private readonly listener: Listener,
  ) {}

  async connect(): Promise<void> {
    const client = new pg.Client(this.config);
    this.#client = client;
    client.on("notification", ({ payload }) => this.listener.onMessage(payload ?? ""));
    client.on("error", () => this.#reconnectSoon());
    await client.connect();
    await client.query(`LISTEN ${this.channel}`);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#client?.end();
  }

  #reconnectSoon(): void {
    if (this.#isClosed) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      void this.#client?.end();
      this.connect().then(
        () => this.listener.onReconnect(),
        () => this.#reconnectSoon(),
      );
    }, RECONNECT_MS);
  }
}

export async function openServerDriver(url: string): Promise<StateDriver> {
  const config = configOf(url);
  const pool = new pg.Pool(config);
  // A lost connection is reported by the next statement on it; unheard, the event would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  await pool.query("SELECT 1").catch(async (error) => {
    await pool.end();
    throw unreachable(url, error);
  });

  let listening: Listening | undefined;
  return {
    adapter: new PrismaPg(pool),
    executeSql: (text, values) => pool.query(text, values),
    async listen(channel, listener) {
      listening = new Listening(config, channel, listener);
      await listening.connect();
    },
    // The server does that by itself.
    async vacuum() {},
    async close() {
      await listening?.close();
      await pool.end();
    },
  };
}
