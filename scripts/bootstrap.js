// Installs and builds with nothing but Node and npm, so this file imports no package.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";

const root = new URL("..", import.meta.url);
const { packageManager, engines } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

/** Set for the commands started here, whose own `prepare` step would start this script again. */
const GUARD = "FIRN_BOOTSTRAPPING";

/** What `npm install --global` and `npm pack --dry-run` hand down, and what must not apply to our own install. */
const INHERITED_MODE = /^npm_config_(global|location|prefix|dry_run|omit|install_links|json)$/i;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function checkNodeVersion() {
  const oldest = engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
    fail(`Firn needs Node.js ${oldest} or later, and this is ${process.versions.node}. Install a newer one.`);
  }
}

function pnpm(...args) {
  const inherited = Object.entries(process.env).filter(([name]) => !INHERITED_MODE.test(name));
  const { status } = spawnSync("npm", ["exec", "--yes", "--package", packageManager, "--", "pnpm", ...args], {
    cwd: root,
    env: { ...Object.fromEntries(inherited), [GUARD]: "1", TURBO_TELEMETRY_DISABLED: "1" },
    // Standard output belongs to the command that follows.
    stdio: ["ignore", process.stderr, process.stderr],
    shell: process.platform === "win32",
  });
  if (status !== 0) fail(`\`pnpm ${args[0]}\` failed. Its output above says why.`);
}

// `prepare` is how npm builds an install from a git URL. After `pnpm install`, building is the developer's step.
const startedByNpm = process.env.npm_config_user_agent?.startsWith("npm/");
const isIdlePrepare = process.env.npm_lifecycle_event === "prepare" && !startedByNpm;

if (!process.env[GUARD] && !isIdlePrepare) {
  checkNodeVersion();
  pnpm("install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false");
  if (process.argv.includes("--clean")) rmSync(new URL("dist", root), { recursive: true, force: true });
  pnpm("build");
}
