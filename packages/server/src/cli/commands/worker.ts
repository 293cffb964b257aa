import type { CommandContext } from "../context.ts";
import { EXIT_STATUS, type ExitStatus } from "../exit-status.ts";
import { wrongUsage } from "../failure.ts";
import { untilAborted } from "../interrupt.ts";
import { openLocalRuntime } from "../local-runtime.ts";
import type { WorkerOptions } from "../options.ts";
import { settingsFor } from "../settings/load.ts";

export async function worker(options: WorkerOptions, context: CommandContext): Promise<ExitStatus> {
  const { output, interrupt } = context;
  if (!options.state) {
    throw wrongUsage(
      "A worker needs a job state that it can share, and the embedded one serves a single process.",
      "Give it and `firn serve` the same --state postgres://… and the same FIRN_ENCRYPTION_KEY.",
    );
  }
  const runtime = await openLocalRuntime(options, context, settingsFor(options, context));
  try {
    await runtime.startWorker({ maxRequests: options.workerRequests });
    output.say("The worker is taking work. Ctrl-C or SIGTERM leaves it to the others.");
    output.document({ data: { worker: { pid: process.pid } } });
    await untilAborted(interrupt);
    return EXIT_STATUS.complete;
  } finally {
    await runtime.close();
  }
}
