import { randomUUID } from "node:crypto";
import { type Api, request } from "../api/api.ts";
import type { CommandContext } from "../context.ts";
import type { ExitStatus } from "../exit-status.ts";
import { isFailure } from "../failure.ts";
import type { MirrorOptions } from "../flags.ts";
import { unlessInterrupted } from "../interrupt.ts";
import { prepareConnections } from "../mirror/connections.ts";
import { checkBeforeFirstRun } from "../mirror/first-run.ts";
import { Follower } from "../mirror/follow.ts";
import { Link } from "../mirror/link.ts";
import { type JobStart, OPERATIONS } from "../mirror/operations.ts";
import { announce, report } from "../mirror/report.ts";
import { readTarget } from "../mirror/target.ts";
import { settingsFor } from "../settings/load.ts";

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

  const link = new Link(options, context);
  try {
    const connections = await link.run(({ api }) =>
      unlessInterrupted(prepareConnections(api, target), interrupt),
    );
    const { tables, restart } = options;
    const input = { ...connections, tables, settings, restart, idempotencyKey: randomUUID() };
    let follower: Follower | undefined;
    let isOurs = false;

    return await link.run(async ({ api, serverUrl, workOn }) => {
      // Repeated after a lost connection, it changes nothing, and tells a new owner which job we wait for.
      const started = await request<JobStart>(api, OPERATIONS.start, { input });
      const { id, logLength } = started.job;
      link.markAlive();
      if (!follower) {
        announce(started, serverUrl, output);
        follower = new Follower(id, logLength, options.logLevel, output);
        isOurs = started.outcome !== "FOLLOWED";
      }
      await workOn?.(id);
      await follower.follow(api, interrupt);
      if (interrupt.aborted && isOurs) await pause(api, id);
      return report(api, id, output);
    });
  } finally {
    await link.close();
  }
}
