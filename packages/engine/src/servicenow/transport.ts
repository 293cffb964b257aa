import type { IncomingHttpHeaders } from "node:http";
import { pipeline } from "node:stream/promises";
import { rootCertificates } from "node:tls";
import { createGunzip } from "node:zlib";
import { Agent, type Dispatcher, ProxyAgent, request } from "undici";
import { Problem } from "../problem.ts";
import type { InstanceConnection } from "./connection.ts";
import { jsonText } from "./json-text.ts";

export interface HttpRequest {
  url: URL;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
}

export interface HttpAnswer {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

const CONNECT_TIMEOUT_MS = 10_000;
const MAX_BODY_BYTES = 256 * 2 ** 20;
const MAX_REDIRECTS = 3;

/** One HTTP exchange at a time per socket. It keeps no cookies: a shared session runs its requests in turn. */
export class Transport {
  private readonly dispatcher: Dispatcher;

  constructor({ proxyUrl, caPem }: InstanceConnection) {
    const connect = { timeout: CONNECT_TIMEOUT_MS, ...(caPem && { ca: [...rootCertificates, caPem] }) };
    this.dispatcher = proxyUrl
      ? new ProxyAgent({ uri: proxyUrl, requestTls: connect, proxyTls: connect })
      : new Agent({ connect });
  }

  async send(httpRequest: HttpRequest): Promise<HttpAnswer> {
    let { url } = httpRequest;
    for (let redirects = 0; ; redirects++) {
      const answer = await this.exchange({ ...httpRequest, url });
      const { location } = answer.headers;
      if (answer.status < 300 || answer.status >= 400 || !location) return answer;
      const target = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
      if (target?.origin !== url.origin || redirects === MAX_REDIRECTS) {
        throw new Problem(
          "INSTANCE_REDIRECTED",
          `${url.origin} redirects to ${target?.origin ?? "an invalid URL"}, and credentials do not follow it there.`,
          "Use the instance's own URL. If it is hibernating, wake it; if it asks for single sign-on, use a local account.",
        );
      }
      url = target;
    }
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }

  private async exchange({ url, headers, body, timeoutMs, signal }: HttpRequest): Promise<HttpAnswer> {
    signal?.throwIfAborted();
    const controller = new AbortController();
    const abort = () => controller.abort();
    const timer = setTimeout(abort, timeoutMs);
    signal?.addEventListener("abort", abort);
    let response: Dispatcher.ResponseData | undefined;
    try {
      const responding = request(url, {
        dispatcher: this.dispatcher,
        method: body === undefined ? "GET" : "POST",
        headers: { accept: "application/json", "accept-encoding": "gzip", "user-agent": "Firn", ...headers },
        body,
        signal: controller.signal,
      });
      // undici heeds the signal only once it has a connection.
      response = await untilAborted(responding, controller.signal);
      return { status: response.statusCode, headers: response.headers, body: await readBody(response) };
    } catch (error) {
      signal?.throwIfAborted();
      if (!response && !controller.signal.aborted) throw explainConnectionError(error, url);
      const cause = controller.signal.aborted
        ? `did not answer within ${timeoutMs / 1000} s`
        : "broke off its answer";
      throw new Problem("INSTANCE_TIMED_OUT", `${url.host} ${cause}.`, "Try again when it is less busy.");
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

/** Stops waiting for something that cannot itself be stopped. */
export function untilAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort, { once: true });
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

async function readBody({ body, headers }: Dispatcher.ResponseData): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  const collect = async (source: AsyncIterable<Buffer>) => {
    for await (const chunk of source) {
      bytes += chunk.length;
      if (bytes > MAX_BODY_BYTES) throw new RangeError("The answer is too large");
      chunks.push(chunk);
    }
  };
  if (headers["content-encoding"] === "gzip")
    await pipeline(body, createGunzip({ chunkSize: 2 ** 18 }), collect);
  else await collect(body);
  return jsonText(Buffer.concat(chunks, bytes));
}

const CONNECTION_ERRORS: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was reset",
  ENOTFOUND: "its name is not known",
  EAI_AGAIN: "its name could not be looked up",
  UND_ERR_CONNECT_TIMEOUT: "connecting timed out",
  UND_ERR_SOCKET: "the connection was closed",
};

function explainConnectionError(error: unknown, url: URL): Problem {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new Problem(
      "INSTANCE_UNTRUSTED",
      `The certificate of ${url.host} is not trusted (${code}).`,
      "If a private authority signed it, add that authority's certificate to the connection.",
    );
  }
  return new Problem(
    "INSTANCE_UNREACHABLE",
    `Cannot reach ${url.origin}: ${CONNECTION_ERRORS[code] ?? (message || code)}.`,
    "Check the URL, the network and any proxy.",
  );
}
