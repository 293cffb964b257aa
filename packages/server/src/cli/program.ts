import { Command, type Option } from "commander";
import manifest from "../../../../package.json" with { type: "json" };
import type { CommandContext } from "./context.ts";
import { describeCredentials } from "./credentials.ts";
import type { ExitStatus } from "./exit-status.ts";
import { mirrorFlags, serveFlags, simulateFlags } from "./flags.ts";
import { commonFlags, readSwitchVariables, workerRequestsFlag } from "./options.ts";

type Action<Options> = (options: Options, context: CommandContext) => Promise<ExitStatus>;

const MIRROR_EXAMPLE = `
Example:
  FIRN_SN_USER=reader FIRN_SN_PASSWORD=... firn mirror --instance acme \\
    --tables incident,sys_user --archive postgres://firn:secret@localhost/archive

Exit status:
  0 complete, 1 failed, 2 wrong usage, 3 finished with warnings, 130 interrupted`;

/** Each command's code is loaded only when it runs, which keeps `--help` and `simulate` quick. */
export function createProgram(context: CommandContext, onExit: (status: ExitStatus) => void): Command {
  const program = new Command("firn")
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: () => {} });

  function define<Options>(
    name: string,
    summary: string,
    flags: Option[],
    load: () => Promise<Action<Options>>,
  ) {
    const command = program.command(name).description(summary);
    for (const option of flags) command.addOption(option);
    return command.action(async () => {
      readSwitchVariables(command, context.env);
      const action = await load();
      onExit(await action(command.opts() as Options, context));
    });
  }

  define(
    "serve",
    "Run the web app, the GraphQL API and a worker.",
    [...serveFlags(), workerRequestsFlag(), ...commonFlags()],
    async () => (await import("./commands/serve.ts")).serve,
  );
  define(
    "worker",
    "Take work from a shared job state.",
    [workerRequestsFlag(), ...commonFlags()],
    async () => (await import("./commands/worker.ts")).worker,
  );
  define(
    "simulate",
    "Serve a simulated ServiceNow instance.",
    // A script may pass the same common flags to every command, though the simulator has a use for one only.
    [...simulateFlags(), ...commonFlags().map((option) => option.hideHelp(option.name() !== "json"))],
    async () => (await import("./commands/simulate.ts")).simulate,
  );
  define(
    "mirror",
    "Copy tables into an archive. The same command resumes an unfinished copy.",
    [...mirrorFlags(), workerRequestsFlag(), ...commonFlags()],
    async () => (await import("./commands/mirror.ts")).mirror,
  ).addHelpText("after", `${describeCredentials()}\n${MIRROR_EXAMPLE}`);

  return program;
}
