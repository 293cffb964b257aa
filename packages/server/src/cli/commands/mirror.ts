import { setTimeout as sleep } from "node:timers/promises";
import { type Api, request } from "../api/api.ts";
import { SERVER_UNREACHABLE } from "../api/remote.ts";
import type { CommandContext } from "../context.ts";
import type { ExitStatus } from "../exit-status.ts";
import { isFailure } from "../failure.ts";
import type { MirrorOptions } from "../flags.ts";
import { unlessInterrupted } from "../interrupt.ts";
import { prepareConnections } from "../mirror/connections.ts";
import { checkBeforeFirstRun } from "../mirror/first-run.ts";
import { Follower } from "../mirror/follow.ts";
import { type JobStart, OPERATIONS } from "../mirror/operations.ts";
import { announce, readJob, report } from "../mirror/report.ts";
import { openSession } from "../mirror/session.ts";
import { readTarget } from "../mirror/target.ts";
import { settingsFor } from "../settings/load.ts";

/** How long a server that went away may take to come back. */
const RECONNECT_PATIENCE_MS = 60_000;
const RECONNECT_INTERVAL_MS = 1000;

async function pause(api: Api, id: string): Promise<void> {
  try {
    await request(api, OPERATIONS.pause, { id });
  } catch (error) {
    // The job has just ended, or somebody else has paused it.
    if (!isFailure(error, "ACTION_NOT_ALLOWED")) throw error;
  }
}

export async function mirror(flags: MirrorOptions, context: CommandContext): Promise<ExitStatus> {
  const { output, env, interrupt } = context;
  const options = { ...flags, logLevel: flags.logLevel ?? "warn" };
  const settings = settingsFor(options, context);
  const target = readTarget(options, env);
  await unlessInterrupted(checkBeforeFirstRun(options, target), interrupt);

  let session = await openSession(options, context, settings);
  try {
    const connections = await unlessInterrupted(prepareConnections(session.api, target), interrupt);
    const start = (restart?: boolean) =>
      request<JobStart>(session.api, OPERATIONS.start, {
        input: { ...connections, tables: options.tables, settings, restart },
      });
    const started = await start(options.restart);
    const { id, logLength } = started.job;
    announce(started, session.serverUrl, output);
    const follower = new Follower(id, logLength, options.logLevel, output);

    /** When the owner of the data directory leaves, this command or another takes its place. */
    async function reconnect(): Promise<void> {
      await session.close();
      await unlessInterrupted(sleep(RECONNECT_INTERVAL_MS), interrupt);
      session = await openSession(options, context, settings);
      const { state } = await readJob(session.api, id);
      if (state === "PENDING" || state === "RUNNING") await start();
    }

    for (let lostAtMs: number | undefined; ; ) {
      try {
        if (lostAtMs) await reconnect();
        lostAtMs = undefined;
        await session.workOn?.(id);
        await follower.follow(session.api, interrupt);
        if (interrupt.aborted && started.outcome !== "FOLLOWED") await pause(session.api, id);
        return await report(session.api, id, output);
      } catch (error) {
        if (!isFailure(error, SERVER_UNREACHABLE)) throw error;
        if (!lostAtMs) output.warn(`The connection to ${session.serverUrl} ended. Reconnecting.`);
        lostAtMs ??= Date.now();
        if (Date.now() - lostAtMs > RECONNECT_PATIENCE_MS) throw error;
      }
    }
  } finally {
    await session.close();
  }
}
