import { PERMISSIONS, ROLE_PERMISSIONS } from "../../access/permissions.ts";
import { DAY_MS } from "../../durations.ts";
import { type Api, request, requestAll } from "../api/api.ts";
import type { CommandContext } from "../context.ts";
import { EXIT_STATUS, type ExitStatus } from "../exit-status.ts";
import { wrongUsage } from "../failure.ts";
import type { SessionOptions } from "../job/flags.ts";
import { withSession } from "../job/link.ts";
import type { Output } from "../output.ts";
import { columns, utc } from "../words.ts";
import { TOKEN_OPERATIONS, type Token } from "./operations.ts";

interface TokenOptions extends SessionOptions {
  name?: string;
  permissions?: string[];
  days?: number;
}

/** Checks the command line, before a job state is opened, and gives the work to do. */
type Action = (options: TokenOptions, id?: string) => (api: Api, output: Output) => Promise<void>;

const GRANTS = new Map<string, readonly string[]>([
  ...PERMISSIONS.map((permission) => [permission, [permission]] as const),
  ...Object.entries(ROLE_PERMISSIONS).map(([role, held]) => [role.toLowerCase(), held] as const),
]);
const CHOICES = `Give --permissions some of ${[...GRANTS.keys()].join(", ")}.`;

const toWritten = (permission: string) => permission.toLowerCase().replace("_", ":");
const toEnum = (permission: string) => permission.toUpperCase().replace(":", "_");
const when = (instant: string | null) => (instant ? utc(instant) : "never");

function grantedBy(typed: string): readonly string[] {
  const granted = GRANTS.get(toWritten(typed));
  if (!granted) throw wrongUsage(`"${typed}" is neither a permission nor a role.`, CHOICES);
  return granted;
}

const create: Action = ({ name, permissions, days }) => {
  if (!name) throw wrongUsage("A token needs a name.", "Say what it is for with --name.");
  if (!permissions) throw wrongUsage("A token needs permissions.", CHOICES);
  const input = {
    name,
    permissions: permissions.flatMap(grantedBy).map(toEnum),
    expiresAt: days === undefined ? undefined : new Date(Date.now() + days * DAY_MS).toISOString(),
  };
  return async (api, output) => {
    const made = await request<{ secret: string; token: Token }>(api, TOKEN_OPERATIONS.create, { input });
    const { id, expiresAt } = made.token;
    output.warn(`Made the token ${id}, which expires at ${when(expiresAt)}. Its secret is shown this once.`);
    // With --json, words go to standard error, which tends to end up in a log.
    if (!output.isJson) output.say(made.secret);
    output.document({ data: { createApiToken: made } });
  };
};

const list: Action = () => async (api, output) => {
  const nodes = await requestAll<Token>(api, TOKEN_OPERATIONS.list);
  const rows = nodes.map(({ id, name, expiresAt, lastUsedAt, permissions }) => [
    id,
    name,
    when(expiresAt),
    when(lastUsedAt),
    permissions.map(toWritten).join(","),
  ]);
  const headings = ["ID", "NAME", "EXPIRES", "LAST USED", "PERMISSIONS"];
  output.say(rows.length > 0 ? columns([headings, ...rows]) : "There are no tokens.");
  output.document({ data: { apiTokens: { nodes } } });
};

const revoke: Action = (_options, id) => {
  if (!id) throw wrongUsage("firn token revoke needs the id of a token.", "Run firn token list to see them.");
  return async (api, output) => {
    await request(api, TOKEN_OPERATIONS.revoke, { id });
    output.say("The token is revoked.");
    output.document({ data: { revokeApiToken: { id } } });
  };
};

const ACTIONS = new Map(Object.entries({ create, list, revoke }));

export async function token(
  options: TokenOptions,
  context: CommandContext,
  [name = "", id]: string[],
): Promise<ExitStatus> {
  const work = ACTIONS.get(name)?.(options, id);
  if (!work) throw wrongUsage(`"${name}" is not an action on a token.`, "Use create, list or revoke.");
  await withSession(options, context, ({ api }) => work(api, context.output));
  return EXIT_STATUS.complete;
}
