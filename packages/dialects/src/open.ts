import type { Database, DatabaseLocation } from "./contract.ts";
import { PooledDatabase } from "./database.ts";
import { postgresDriver } from "./postgres/driver.ts";
import { parseServerUrl } from "./url.ts";

/** Connects, and checks that the database can hold an archive. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  if ("directory" in location) {
    const { pgliteDriver } = await import("./pglite/driver.ts");
    return PooledDatabase.open(pgliteDriver(location.directory), "");
  }
  const address = parseServerUrl(location.url);
  // Processes may know the host by different names, and a server may ignore case.
  const scope = JSON.stringify([address.database, address.schema]).toLowerCase();
  return PooledDatabase.open(postgresDriver(address), scope);
}
