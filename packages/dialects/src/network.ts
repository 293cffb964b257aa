import { DatabaseError } from "./errors.ts";
import type { ServerAddress } from "./url.ts";

export function tlsOptions({ tls, caPem }: ServerAddress) {
  return {
    ca: caPem,
    rejectUnauthorized: tls === "verify-ca" || tls === "verify-full",
    ...(tls === "verify-ca" && { checkServerIdentity: () => undefined }),
  };
}

/** Connects with or without TLS, as the URL's `sslmode` says. */
export async function connectByTlsMode<T>(
  { tls }: ServerAddress,
  connect: (encrypt: boolean) => Promise<T>,
): Promise<T> {
  try {
    return await connect(tls !== "disable");
  } catch (error) {
    if (tls === "prefer" && NO_TLS.test(describe(error))) return connect(false);
    throw error;
  }
}

const NO_TLS = /does not support (SSL|secure connection)/i;
const BAD_CERTIFICATE = /certificate|altnames/i;

/** Explains a failure that did not come from the database server itself. */
export function networkError(error: unknown, { host, port }: ServerAddress): DatabaseError {
  const reason = describe(error);
  const server = `the database server at ${host}:${port}`;
  if (NO_TLS.test(reason)) {
    return new DatabaseError(
      "denied",
      `The URL demands TLS, which ${server} does not offer.`,
      "Turn TLS on at the server, or write sslmode=disable in the database URL.",
    );
  }
  if (BAD_CERTIFICATE.test(reason)) {
    return new DatabaseError(
      "denied",
      `The certificate of ${server} is not trusted: ${reason}.`,
      "Give its authority's certificate in the URL's sslca, and use a host name that it covers. sslmode=require encrypts without checking.",
    );
  }
  return new DatabaseError(
    "unreachable",
    `Cannot reach ${server}: ${reason}.`,
    "Check that the server is running, and the host and port in the database URL.",
  );
}

function describe(error: unknown): string {
  if (error instanceof AggregateError) return describe(error.errors[0]);
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}
