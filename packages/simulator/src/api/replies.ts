import { borrowBytes } from "./page-memory.ts";

export type Chunk = string | Buffer;

export interface FileBody {
  sizeBytes: number;
  chunks(): Iterable<Buffer>;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Chunk;
  /** The JSON of each element of a page, from which faults build their damaged bodies. */
  elements?: Chunk[][];
  /** Sent in place of the body. */
  file?: FileBody;
  /** What the instance had to read, which sets the latency. */
  work?: { rows: number; values: number };
}

/** Ends a request early with the given reply. */
export class Refusal extends Error {
  constructor(readonly reply: Reply) {
    super(`Refused with status ${reply.status}`);
  }
}

export const JSON_TYPE = { "Content-Type": "application/json;charset=UTF-8" };

export function json(status: number, value: unknown): Reply {
  return { status, headers: { ...JSON_TYPE }, body: JSON.stringify(value) };
}

export function failure(status: number, message: string, detail: string | null = null): Reply {
  return json(status, { error: { message, detail }, status: "failure" });
}

export function html(status: number, title: string, content = ""): Reply {
  const body = `<!DOCTYPE html><html><head><title>${title}</title></head><body><h1>${title}</h1>${content}</body></html>`;
  return { status, headers: { "Content-Type": "text/html;charset=UTF-8" }, body };
}

export function withHeaders(reply: Reply, headers: Record<string, string>): Reply {
  return { ...reply, headers: { ...reply.headers, ...headers } };
}

/** Joins text and ready bytes with a single copy of each. */
export function joinChunks(chunks: Chunk[]): Buffer {
  const sizeOf = (chunk: Chunk) => (typeof chunk === "string" ? Buffer.byteLength(chunk) : chunk.length);
  const bytes = borrowBytes(chunks.reduce((sum, chunk) => sum + sizeOf(chunk), 0));
  let at = 0;
  for (const chunk of chunks) {
    if (typeof chunk === "string") {
      at += bytes.write(chunk, at);
    } else {
      bytes.set(chunk, at);
      at += chunk.length;
    }
  }
  return bytes;
}

const COMMA = Buffer.from(",");

export function pageBody(elements: Chunk[][], ending = "]}"): Buffer {
  const chunks: Chunk[] = ['{"result":['];
  for (const element of elements) {
    if (chunks.length > 1) chunks.push(COMMA);
    chunks.push(...element);
  }
  chunks.push(ending);
  return joinChunks(chunks);
}

const CANCELLED_ERROR = JSON.stringify({
  message: "Transaction cancelled: maximum execution time exceeded",
  detail: "Transaction cancelled: maximum execution time exceeded. Check logs for error trace.",
});

export const CANCELLED_BODY = `{"error":${CANCELLED_ERROR},"status":"failure"}`;

/** The status line has already gone out as 200 when a transaction is cancelled. */
export function cancelled(reply?: Reply): Reply {
  const elements = reply?.elements ?? [];
  const sent = [...elements.slice(0, Math.floor(elements.length / 2)), ['""']];
  return {
    status: 200,
    headers: { ...reply?.headers, ...JSON_TYPE },
    body: pageBody(sent, `],"error":${CANCELLED_ERROR},"status":"failure"}`),
    work: reply?.work,
  };
}

export function truncated(reply: Reply, { withMessage = false } = {}): Reply {
  const bytes = Buffer.from(reply.body);
  const start = bytes.subarray(0, Math.floor(bytes.length * 0.6));
  const message = withMessage ? CANCELLED_BODY : "";
  return { ...reply, elements: undefined, body: joinChunks([start, message]) };
}

export const replies = {
  invalidTable: (name: string) => failure(400, `Invalid table ${name}`),
  unknownPath: () => failure(400, "Requested URI does not represent any resource"),
  paginationNotSupported: () =>
    failure(
      400,
      "Pagination not supported",
      "The requested query is too long to build the response pagination header URLs. Shorten it, or set sysparm_suppress_pagination_header.",
    ),
  notAuthenticated: () =>
    withHeaders(failure(401, "User Not Authenticated", "Required to provide Auth information"), {
      "WWW-Authenticate": 'Basic realm="Service-now"',
    }),
  tokenDenied: () => json(401, { error_description: "access_denied", error: "server_error" }),
  notAuthorized: () => failure(403, "User Not Authorized", "Failed API level ACL Validation"),
  queryForbidden: () =>
    failure(
      403,
      "Insufficient rights to query records",
      "Field(s) present in the query do not have permission to be read",
    ),
  noRecord: () =>
    failure(404, "No Record found", "Record doesn't exist or ACL restricts the record retrieval"),
  operationFailed: (detail: string) => failure(403, "Operation Failed", detail),
  deleted: (): Reply => ({ status: 204, headers: {}, body: "" }),
  invalidContentType: () => failure(415, "Invalid content-type"),
  methodNotAllowed: (method: string) =>
    failure(405, "Method not Supported", `${method} method not supported for API`),
  urlTooLong: () => html(414, "414 Request-URI Too Large"),
  rateLimited: (retryAfterSeconds: number) =>
    withHeaders(failure(429, "Rate limit exceeded"), { "Retry-After": String(retryAfterSeconds) }),
  queueFull: () => html(429, "429 Too Many Requests"),
  serverError: () => failure(500, "java.lang.NullPointerException", "Check logs for error trace."),
  dropped: (): Reply => ({ status: 202, headers: {}, body: "" }),
  redirect: (location: string): Reply => ({ status: 302, headers: { Location: location }, body: "" }),
};
