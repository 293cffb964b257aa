import { ServerProblem } from "./problem.ts";

export type Variables = Record<string, string | undefined>;

export interface Environment {
  encryptionKey?: string;
  adminToken?: string;
  /** The origin at which users reach the server, where that is not the address that it listens on. */
  publicUrl?: string;
  /** Other sites whose pages may call the API with a token. */
  allowedOrigins: string[];
}

const MIN_KEY_LENGTH = 32;

function readOrigin(name: string, text: string): string {
  if (URL.canParse(text) && /^https?:$/.test(new URL(text).protocol)) return new URL(text).origin;
  const remedy = "Write it like https://firn.example.com.";
  throw new ServerProblem("INVALID_SETTING", `${name} cannot hold "${text}".`, remedy);
}

export function readEnvironment(variables: Variables): Environment {
  const read = (name: string) => variables[name]?.trim() || undefined;
  const encryptionKey = read("FIRN_ENCRYPTION_KEY");
  if (encryptionKey && encryptionKey.length < MIN_KEY_LENGTH) {
    const remedy = `Use ${MIN_KEY_LENGTH} random characters or more, as from \`openssl rand -base64 32\`.`;
    throw new ServerProblem("INVALID_SETTING", "FIRN_ENCRYPTION_KEY is too short.", remedy);
  }
  const publicUrl = read("FIRN_PUBLIC_URL");
  const origins = read("FIRN_ALLOWED_ORIGINS")?.match(/[^\s,]+/g) ?? [];
  return {
    encryptionKey,
    adminToken: read("FIRN_ADMIN_TOKEN"),
    publicUrl: publicUrl && readOrigin("FIRN_PUBLIC_URL", publicUrl),
    allowedOrigins: origins.map((origin) => readOrigin("FIRN_ALLOWED_ORIGINS", origin)),
  };
}
