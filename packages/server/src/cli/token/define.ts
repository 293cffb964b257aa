import type { CommandDefinition } from "../definition.ts";
import { sessionFlags } from "../job/flags.ts";
import { flag, list, wholeNumber } from "../options.ts";

const own = (syntax: string, description: string) => flag(syntax, description, "FIRN_TOKEN");

const HELP = `
Actions:
  create       make an API token, and print its secret, alone on standard output
  list         the tokens, without their secrets
  revoke <id>  end a token, and close its connections

Example:
  TOKEN=$(firn token create --name dashboard --permissions progress:read --days 90)`;

export const TOKEN_COMMAND: CommandDefinition = {
  name: "token <action> [id]",
  summary: "Make, list and revoke API tokens.",
  flags: () => [
    own("--name <text>", "what the new token is for"),
    own(
      "--permissions <a,b>",
      "what it may do: permissions such as jobs:run, or viewer, operator or admin",
    ).argParser(list),
    own("--days <n>", "the days until it expires (default: 365)").argParser(wholeNumber(1, 3650)),
    ...sessionFlags(),
  ],
  load: async () => (await import("./token.ts")).token,
  help: HELP,
};
