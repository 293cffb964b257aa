import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { type Route, routeOf } from "../api/request.ts";
import type { FaultKind } from "./faults.ts";

export interface LoggedRequest extends Route {
  /** Counts up from 1. */
  number: number;
  /** An index into `nodeUrls`. */
  node: number;
  method: string;
  /** Path and query string, as sent. */
  url: string;
  path: string;
  params: Record<string, string>;
  /** `sysparm_query`, or "". */
  query: string;
  headers: IncomingHttpHeaders;
  receivedAtMs: number;
  fault?: FaultKind;
  /** Set once the answer goes out. */
  status?: number;
  /** The number of rows in an intact page. */
  rows?: number;
}

export interface Counters {
  requests: number;
  tokenRequests: number;
  /** Requests that have arrived, and are neither answered nor abandoned. */
  inFlight: number;
  peakConcurrency: number;
  requestsWithCookie: number;
}

const MAX_LOGGED_REQUESTS = 50_000;

export class RequestLog {
  readonly requests: LoggedRequest[] = [];
  readonly counters: Counters = {
    requests: 0,
    tokenRequests: 0,
    inFlight: 0,
    peakConcurrency: 0,
    requestsWithCookie: 0,
  };
  #lastNumber = 0;

  begin(message: IncomingMessage, url: URL, node: number): LoggedRequest {
    const request: LoggedRequest = {
      ...routeOf(url.pathname),
      number: ++this.#lastNumber,
      node,
      method: message.method ?? "GET",
      url: message.url ?? "",
      path: url.pathname,
      params: Object.fromEntries(url.searchParams),
      query: url.searchParams.get("sysparm_query") ?? "",
      headers: message.headers,
      receivedAtMs: Date.now(),
    };
    if (this.requests.push(request) > MAX_LOGGED_REQUESTS) this.requests.splice(0, MAX_LOGGED_REQUESTS / 10);

    const { counters } = this;
    counters.requests += 1;
    counters.inFlight += 1;
    counters.peakConcurrency = Math.max(counters.peakConcurrency, counters.inFlight);
    if (request.api === "oauth") counters.tokenRequests += 1;
    if (request.headers.cookie) counters.requestsWithCookie += 1;
    return request;
  }

  end(): void {
    this.counters.inFlight -= 1;
  }

  clear(): void {
    this.requests.length = 0;
    const peakConcurrency = this.counters.inFlight;
    Object.assign(this.counters, { requests: 0, tokenRequests: 0, requestsWithCookie: 0, peakConcurrency });
  }
}
