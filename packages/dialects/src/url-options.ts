import { X509Certificate } from "node:crypto";
import { DatabaseError } from "./errors.ts";
import { DEFAULT_CONNECT_TIMEOUT_MS, DEFAULT_STATEMENT_TIMEOUT_MS } from "./timeouts.ts";

const TLS_MODES = ["disable", "prefer", "require", "verify-ca", "verify-full"] as const;
export type TlsMode = (typeof TLS_MODES)[number];

export interface UrlOptions {
  schema?: string;
  tls?: TlsMode;
  caPem?: string;
  connectTimeoutMs: number;
  statementTimeoutMs: number;
  poolSize: number;
}

const OPTIONS = new Map<string, (value: string, name: string) => Partial<UrlOptions>>([
  ["schema", (schema) => ({ schema: schema || undefined })],
  ["sslmode", (value) => ({ tls: tlsMode(value) })],
  ["sslca", (value) => ({ caPem: certificates(value) })],
  ["connect_timeout", (value, name) => ({ connectTimeoutMs: 1000 * wholeNumber(name, value, 600) })],
  ["statement_timeout", (value, name) => ({ statementTimeoutMs: 1000 * wholeNumber(name, value, 86_400) })],
  ["pool_size", (value, name) => ({ poolSize: wholeNumber(name, value, 256) })],
]);

/** What to write in place of the options that other clients have. */
const HINTS: [RegExp, string][] = [
  [/^(sslrootcert|ssl[-_]ca)$/, "Firn reads no files for a URL: put the certificate in sslca, as base64."],
  [/^trustservercertificate$/, "To encrypt without checking the certificate, write sslmode=require."],
  [/^(ssl|ssl[-_]mode|usessl|tls|encrypt)$/, `Write sslmode, with one of ${TLS_MODES.join(", ")}.`],
  [/^(search_path|currentschema)$/, "Write schema=NAME."],
];

/** Only listed options pass: a client library's own could read files, or send the password elsewhere. */
export function parseOptions(query: string, engine: string): UrlOptions {
  const options: UrlOptions = {
    connectTimeoutMs: DEFAULT_CONNECT_TIMEOUT_MS,
    statementTimeoutMs: DEFAULT_STATEMENT_TIMEOUT_MS,
    poolSize: 16,
  };
  for (const [given, value] of new URLSearchParams(query.replaceAll("+", "%2B"))) {
    const name = given.toLowerCase();
    const read = OPTIONS.get(name);
    if (!read) {
      const hint = HINTS.find(([pattern]) => pattern.test(name))?.[1];
      throw invalid(given, "is not allowed", hint ?? `The options are ${[...OPTIONS.keys()].join(", ")}.`);
    }
    Object.assign(options, read(value, name));
  }

  if (options.schema && engine === "mysql") {
    throw invalid("schema", "does not apply to MariaDB and MySQL", "Name the schema as the URL's database.");
  }
  if (options.caPem) {
    options.tls ??= "verify-full";
    if (!options.tls.startsWith("verify")) {
      throw invalid("sslca", `has no effect with sslmode=${options.tls}`, "Write sslmode=verify-full.");
    }
  }
  return options;
}

function tlsMode(value: string): TlsMode {
  const mode = TLS_MODES.find((known) => known === value);
  if (!mode) throw invalid("sslmode", "has an unknown value", `Write one of ${TLS_MODES.join(", ")}.`);
  return mode;
}

function certificates(value: string): string {
  const pem = value.includes("-----BEGIN") ? value : Buffer.from(value, "base64").toString();
  try {
    new X509Certificate(pem);
    return pem;
  } catch {
    throw invalid(
      "sslca",
      "is not a certificate",
      "Give the content of the PEM file as base64, not its path.",
    );
  }
}

function wholeNumber(name: string, value: string, max: number): number {
  if (/^[1-9]\d*$/.test(value) && Number(value) <= max) return Number(value);
  throw invalid(name, "is out of range", `Write a whole number from 1 to ${max}.`);
}

const invalid = (option: string, problem: string, remedy: string) =>
  new DatabaseError("invalidUrl", `The database URL's option "${option}" ${problem}.`, remedy);
