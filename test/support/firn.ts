import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Which Node runs which Firn. */
export interface Installation {
  node: string;
  bin: string;
}

const CHECKOUT: Installation = {
  node: process.execPath,
  bin: fileURLToPath(new URL("../../bin/firn.js", import.meta.url)),
};
const ADMIN_TOKEN = "an-admin-token-that-only-tests-use-0123456789";

export type Variables = Record<string, string | undefined>;

export interface Finished {
  /** Null when a signal ended it. */
  status: number | null;
  stdout: string;
  stderr: string;
}

const running = new Set<FirnProcess>();
const directories: string[] = [];

/** A folder that `cleanUp` removes. */
export function scratchDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "firn-test-"));
  directories.push(directory);
  return directory;
}

/** Kills the commands that still run, and removes the scratch folders. For `afterEach` or `afterAll`. */
export async function cleanUp(): Promise<void> {
  await Promise.all([...running].map((command) => command.stop("SIGKILL")));
  for (const directory of directories.splice(0)) rmSync(directory, { recursive: true, force: true });
}

/** The built command, in a process of its own. It gets a fresh data directory unless it is given one. */
export class FirnProcess {
  stdout = "";
  stderr = "";
  readonly finished: Promise<Finished>;
  readonly #child;

  constructor(args: string[], variables: Variables = {}, { node, bin } = CHECKOUT) {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(FIRN_|ServiceNowMirror)/i.test(name),
    );
    const env = { ...Object.fromEntries(inherited), FIRN_DATA_DIR: scratchDirectory(), ...variables };
    this.#child = spawn(node, [bin, ...args], { env, stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of ["stdout", "stderr"] as const) {
      this.#child[stream].setEncoding("utf8").on("data", (text) => {
        this[stream] += text;
      });
    }
    running.add(this);
    this.finished = new Promise((resolve) => {
      this.#child.on("close", (status) => {
        running.delete(this);
        resolve({ status, stdout: this.stdout, stderr: this.stderr });
      });
    });
  }

  /** Waits until the command has printed this, and fails if it ends first. */
  async printed(pattern: RegExp, streams: ("stdout" | "stderr")[] = ["stdout", "stderr"]) {
    for (;;) {
      const match = pattern.exec(streams.map((stream) => this[stream]).join(""));
      if (match) return match;
      if (!running.has(this)) throw new Error(`firn ended without ${pattern}:\n${this.stdout}${this.stderr}`);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }

  /** The document of a command that was given `--json`. */
  async document() {
    const [line] = await this.printed(/^.+\n/, ["stdout"]);
    return JSON.parse(line);
  }

  /** The signal that has ended it, if one has. */
  get endedBy(): NodeJS.Signals | null {
    return this.#child.signalCode;
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  signal(signal: NodeJS.Signals): void {
    this.#child.kill(signal);
  }

  stop(signal: NodeJS.Signals = "SIGTERM"): Promise<Finished> {
    this.signal(signal);
    return this.finished;
  }
}

export function runFirn(args: string[], variables?: Variables): Promise<Finished> {
  return new FirnProcess(args, variables).finished;
}

/** The variables that point `firn mirror` at a simulator. */
export function signedInTo({
  url,
  user,
  password,
}: {
  url: string;
  user: string;
  password: string;
}): Variables {
  return { FIRN_INSTANCE: url, FIRN_SN_USER: user, FIRN_SN_PASSWORD: password };
}

/** `firn serve` on a free port, once it answers. */
export async function startFirnServer(args: string[] = [], variables: Variables = {}) {
  const token = variables.FIRN_ADMIN_TOKEN ?? ADMIN_TOKEN;
  const command = new FirnProcess(["serve", "--port", "0", "--json", ...args], {
    ...variables,
    FIRN_ADMIN_TOKEN: token,
  });
  const { data, errors } = await command.document();
  if (errors) throw new Error(`firn serve failed:\n${command.stderr}`);
  const server: { url: string; dataDir: string; setupUrl: string | null; watchUrl?: string } = data.server;

  /** Runs an operation as an admin, and returns its data. */
  async function graphql(query: string, operationVariables?: object) {
    const response = await fetch(`${server.url}/graphql`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify({ query, variables: operationVariables }),
    });
    const result = await response.json();
    if (result.errors) throw new Error(JSON.stringify(result.errors));
    return result.data;
  }

  return { ...server, token, command, graphql };
}
