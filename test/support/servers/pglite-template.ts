import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { openDatabase } from "@firn/dialects";
import manifest from "../../../packages/dialects/package.json" with { type: "json" };
import { CACHE } from "./programs.ts";

/** The directory of an empty embedded database. Creating one takes seconds, and copying it does not. */
export async function pgliteTemplate(): Promise<string> {
  const template = join(CACHE, `pglite-${manifest.dependencies["@electric-sql/pglite"]}`);
  if (existsSync(template)) return template;

  await mkdir(CACHE, { recursive: true });
  const directory = await mkdtemp(`${template}-`);
  await (await openDatabase({ directory })).close();
  await rename(directory, template).catch(async (error) => {
    // Another test process may have been quicker.
    if (!existsSync(template)) throw error;
    await rm(directory, { recursive: true });
  });
  return template;
}
