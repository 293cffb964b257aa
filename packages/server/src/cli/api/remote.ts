import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { Failure } from "../failure.ts";
import type { Api, Operation, Result } from "./api.ts";

const ANSWER_TIMEOUT_MS = 20_000;
const FORBIDDEN_CLOSE_CODE = 4403;

export const SERVER_UNREACHABLE = "SERVER_UNREACHABLE";

class ImpatientSocket extends WebSocket {
  constructor(url: string, protocol: string) {
    super(url, protocol, { handshakeTimeout: ANSWER_TIMEOUT_MS });
  }
}

/** graphql-ws rejects with a socket's close or error event. */
function socketFailure(url: string, event: unknown): Failure {
  const { code, reason, message } = event as { code?: number; reason?: string; message?: string };
  if (code === FORBIDDEN_CLOSE_CODE) {
    return new Failure(
      "UNAUTHENTICATED",
      `${url} did not accept the token.`,
      "Set FIRN_TOKEN to a valid API token.",
    );
  }
  return new Failure(
    SERVER_UNREACHABLE,
    `No Firn server answers at ${url} (${message || reason || "the connection ended"}).`,
    "Check the address, and that `firn serve` is running there.",
  );
}

/** The API of a running server. Every operation travels over one graphql-ws socket. */
export function connectToServer(url: string, token: string): Api & { close(): Promise<void> } {
  let pongTimer: NodeJS.Timeout | undefined;
  const client = createClient({
    url: `${url.replace(/^http/, "ws")}/graphql`,
    webSocketImpl: ImpatientSocket,
    connectionParams: { authorization: `Bearer ${token}` },
    connectionAckWaitTimeout: ANSWER_TIMEOUT_MS,
    lazyCloseTimeout: ANSWER_TIMEOUT_MS,
    keepAlive: ANSWER_TIMEOUT_MS,
    retryAttempts: 0,
    on: {
      ping(received) {
        if (!received) pongTimer = setTimeout(() => client.terminate(), ANSWER_TIMEOUT_MS).unref();
      },
      pong: () => clearTimeout(pongTimer),
    },
  });

  async function* subscribe(operation: Operation): AsyncGenerator<Result> {
    try {
      yield* client.iterate(operation);
    } catch (error) {
      if (!Array.isArray(error)) throw socketFailure(url, error);
      yield { errors: error };
    }
  }

  return {
    subscribe,
    async execute(operation) {
      for await (const result of subscribe(operation)) return result;
      throw socketFailure(url, {});
    },
    // Disposing rethrows the error of a connection that never opened, which has been reported already.
    close: () => Promise.resolve(client.dispose()).catch(() => {}),
  };
}
