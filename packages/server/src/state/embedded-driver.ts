import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { PGlite } from "@electric-sql/pglite";
import { PrismaPGlite } from "pglite-prisma-adapter";
import type { StateDriver } from "./driver.ts";

/** Creating a database takes seconds, and one that was killed half-way cannot be opened. */
async function createWhole(directory: string): Promise<void> {
  const unfinished = `${directory}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  await rename(unfinished, directory);
}

/** The caller owns the data directory: PGlite itself would let a second process in. */
export async function openEmbeddedDriver(directory: string): Promise<StateDriver> {
  if (!existsSync(directory)) await createWhole(directory);
  const pglite = await PGlite.create(directory);
  return {
    adapter: new PrismaPGlite(pglite),
    async executeSql(text, values) {
      if (values) return pglite.query(text, values);
      // Its one connection is shared, so a script that fails must not leave its transaction open.
      const results = await pglite.transaction((transaction) => transaction.exec(text));
      return results.at(-1) ?? { rows: [] };
    },
    async listen(channel, listener) {
      await pglite.listen(channel, (payload) => listener.onMessage(payload));
    },
    async vacuum() {
      await pglite.exec("VACUUM ANALYZE");
    },
    close: () => pglite.close(),
  };
}
