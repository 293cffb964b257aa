import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Recipe } from "./recipes.ts";

/** What one test run fetches or builds for the next. */
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "firn-tests");

export const IS_ROOT = process.getuid?.() === 0;

export interface Programs {
  setup: string;
  server: string;
}

/** Finds a server's programs. As root on Debian, it installs them when they are missing. */
export function obtainPrograms(recipe: Recipe): Programs | undefined {
  const found = findPrograms(recipe);
  if (found || !IS_ROOT || !existsSync("/etc/debian_version")) return found;
  installDebianPackage(recipe.debianPackage);
  return findPrograms(recipe);
}

export function installDebianPackage(name: string): void {
  console.error(`The tests need Debian's package ${name}: installing it.`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  for (const command of [["update"], ["install", "--yes", "--no-install-recommends", name]]) {
    execFileSync("apt-get", ["-qq", ...command], { env, stdio: ["ignore", "ignore", "inherit"] });
  }
}

function findPrograms(recipe: Recipe): Programs | undefined {
  const [setup, server] = [recipe.setupProgram, recipe.serverProgram].map((program) =>
    recipe
      .searchPath()
      .map((directory) => join(directory, program))
      .find(existsSync),
  );
  return setup && server ? { setup, server } : undefined;
}
