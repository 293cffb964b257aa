import { randomBytes } from "node:crypto";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DatabaseLocation } from "@firn/dialects";
import { administer } from "./servers/administer.ts";
import { pgliteTemplate } from "./servers/pglite-template.ts";
import { SERVER_ENGINES, type ServerEngine, URL_VARIABLES } from "./servers/shared.ts";

export { administer } from "./servers/administer.ts";
export { type Server, startServer } from "./servers/launch.ts";
export { canStartServer, provideServers } from "./servers/shared.ts";

export type Engine = "pglite" | ServerEngine;

/** The engines that this run can use. */
export const ENGINES: Engine[] = [
  "pglite",
  ...SERVER_ENGINES.filter((engine) => process.env[URL_VARIABLES[engine]]),
];

export interface TestDatabase {
  location: DatabaseLocation;
  url?: string;
  drop(): Promise<void>;
}

/** A fresh and empty database: on the engine's shared server, or on the one at `serverUrl`. */
export async function createDatabase(engine: Engine, serverUrl?: string): Promise<TestDatabase> {
  if (engine === "pglite") {
    const parent = await mkdtemp(join(tmpdir(), "firn-pglite-"));
    const directory = join(parent, "archive");
    await cp(await pgliteTemplate(), directory, { recursive: true });
    return { location: { directory }, drop: () => rm(parent, { recursive: true, force: true }) };
  }

  const adminUrl = serverUrl ?? process.env[URL_VARIABLES[engine]];
  if (!adminUrl) throw new Error(`There is no ${engine} server: set ${URL_VARIABLES[engine]}.`);
  const name = `firn_test_${randomBytes(6).toString("hex")}`;
  const url = Object.assign(new URL(adminUrl), { pathname: name }).href;
  const drop = {
    postgres: `DROP DATABASE ${name} WITH (FORCE)`,
    mariadb: `DROP DATABASE ${name}`,
    mssql: `ALTER DATABASE ${name} SET SINGLE_USER WITH ROLLBACK IMMEDIATE; DROP DATABASE ${name}`,
  }[engine];

  await administer(adminUrl, `CREATE DATABASE ${name}`);
  return { location: { url }, url, drop: () => administer(adminUrl, drop) };
}
