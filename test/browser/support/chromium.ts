import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { IS_ROOT, installDebianPackage } from "../../support/servers/programs.ts";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

function findChromium(): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const onPath = PROGRAMS.flatMap((program) => directories.map((directory) => join(directory, program)));
  return process.env.FIRN_TEST_CHROMIUM || [...onPath, MAC_CHROME].find((path) => existsSync(path));
}

/** Whether the browser tests can run. As root on Debian, it installs Chromium when that is missing. */
export function obtainChromium(): boolean {
  if (!findChromium() && IS_ROOT && existsSync("/etc/debian_version")) installDebianPackage("chromium");
  if (findChromium()) return true;
  const remedy = "install chromium, or set FIRN_TEST_CHROMIUM to the path of Chromium or Chrome";
  if (process.env.CI === "true") throw new Error(`There is no browser for the tests: ${remedy}.`);
  console.error(`Skipping the browser suite. To run it, ${remedy}.`);
  return false;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}
