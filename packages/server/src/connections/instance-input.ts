import { createPrivateKey, X509Certificate } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type Credentials, type InstanceConnection, parseInstanceUrl, parseSecureUrl } from "@firn/engine";
import { invalidInput, ServerProblem } from "../problem.ts";

/** What is left out stays as it is; null clears what can be cleared. */
export interface InstanceInput {
  name?: string | null;
  url?: string | null;
  credentials?: Credentials;
  nodeUrls?: string[] | null;
  proxyUrl?: string | null;
  caPem?: string | null;
}

function succeeds(parse: () => unknown): boolean {
  try {
    parse();
    return true;
  } catch {
    return false;
  }
}

function checkCredentials(credentials: Credentials): void {
  const [empty] = Object.entries(credentials).find(([, value]) => value === "") ?? [];
  if (empty) throw invalidInput(`The credentials' ${empty} is empty.`, "Fill it in.");
  if ("tokenUrl" in credentials && credentials.tokenUrl) parseSecureUrl(credentials.tokenUrl);
  if ("privateKeyPem" in credentials && !succeeds(() => createPrivateKey(credentials.privateKeyPem))) {
    throw invalidInput("The private key cannot be read.", "Give an unencrypted key in PEM form.");
  }
}

function checkRoute({ proxyUrl, caPem }: Pick<InstanceConnection, "proxyUrl" | "caPem">): void {
  if (proxyUrl && !(URL.canParse(proxyUrl) && /^https?:$/.test(new URL(proxyUrl).protocol))) {
    const remedy = "Write it like http://proxy.example.com:3128.";
    throw new ServerProblem("INVALID_URL", "That is not the URL of a proxy.", remedy);
  }
  // The text is shown again, so a key that was pasted along with it must not get in.
  if (caPem && (caPem.includes("PRIVATE KEY") || !succeeds(() => new X509Certificate(caPem)))) {
    throw invalidInput("The CA is not a list of certificates.", "Give certificates in PEM form, and no key.");
  }
}

function routeOf({ url, nodeUrls, proxyUrl, caPem }: Omit<InstanceConnection, "credentials">) {
  return { url, nodeUrls: nodeUrls ?? [], proxyUrl, caPem };
}

export function isSameConnection(a: InstanceConnection, b: InstanceConnection): boolean {
  return isDeepStrictEqual([routeOf(a), a.credentials], [routeOf(b), b.credentials]);
}

/** A saved secret is never sent to a new place: whoever changes the places has to know it. */
export function mergeConnection(
  saved: InstanceConnection | undefined,
  input: InstanceInput,
): InstanceConnection {
  const url = parseInstanceUrl(input.url ?? saved?.url ?? "");
  const nodeUrls = (input.nodeUrls === undefined ? saved?.nodeUrls : input.nodeUrls) ?? [];
  const route = {
    url,
    nodeUrls: [...new Set(nodeUrls.map(parseInstanceUrl))].filter((node) => node !== url),
    proxyUrl: input.proxyUrl === undefined ? saved?.proxyUrl : input.proxyUrl?.trim() || undefined,
    caPem: input.caPem === undefined ? saved?.caPem : input.caPem?.trim() || undefined,
  };
  checkRoute(route);
  if (input.credentials) {
    checkCredentials(input.credentials);
    return { ...route, credentials: input.credentials };
  }
  if (saved && isDeepStrictEqual(route, routeOf(saved))) return saved;
  const message = saved
    ? "The change would send the saved secret to another place."
    : `No credentials are saved for ${url}.`;
  throw new ServerProblem("SECRET_REQUIRED", message, "Give the credentials with it.");
}

export function accountOf(credentials: Credentials) {
  return {
    authMethod: credentials.method,
    user: "user" in credentials ? credentials.user : null,
    clientId: "clientId" in credentials ? credentials.clientId : null,
  };
}

/** The parts of a connection that may be shown. */
export function displayOf({ url, nodeUrls, credentials, proxyUrl, caPem }: InstanceConnection) {
  return {
    ...accountOf(credentials),
    url,
    nodeUrls: [...(nodeUrls ?? [])],
    tokenUrl: "tokenUrl" in credentials ? credentials.tokenUrl : null,
    proxyUrl: proxyUrl ? new URL(proxyUrl).origin : null,
    caPem: caPem ?? null,
  };
}
