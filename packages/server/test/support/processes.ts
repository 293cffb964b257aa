import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { KEY } from "./firn.ts";

/** Resolves once the worker has its lease. */
export async function forkWorker(options) {
  const script = fileURLToPath(new URL("./worker-process.ts", import.meta.url));
  const child = fork(script, [JSON.stringify({ ...options, env: { FIRN_ENCRYPTION_KEY: KEY } })], {
    execArgv: ["--import", "tsx"],
  });
  const exited = once(child, "exit");
  const kill = () => child.kill("SIGKILL") && exited;
  onTestFinished(kill);
  await Promise.race([
    once(child, "message"),
    exited.then(() => Promise.reject(new Error("The worker died."))),
  ]);
  return { kill, freeze: () => child.kill("SIGSTOP"), thaw: () => child.kill("SIGCONT") };
}
