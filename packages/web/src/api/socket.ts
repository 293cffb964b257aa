import { type Client, CloseCode, createClient } from "graphql-ws";

const PING_INTERVAL_MS = 5_000;
const ANSWER_TIMEOUT_MS = 10_000;
const RETRY_DELAY_MS = { first: 250, longest: 5_000 };

interface Listeners {
  onOpen(socket: Client): void;
  onLost(wasRefused: boolean): void;
}

/**
 * Opens one socket after another, until the returned function is called. The library's own reconnecting
 * would repeat each subscription with its old cursor, and gives up after some close codes.
 */
export function keepConnected(url: string, { onOpen, onLost }: Listeners): () => void {
  let failures = 0;
  let isStopped = false;
  let timer: number | undefined;
  let socket: Client;

  function after(delayMs: number, action: () => void) {
    clearTimeout(timer);
    timer = setTimeout(action, delayMs);
  }

  // A connection that a sleeping laptop or a proxy dropped never closes by itself.
  const expectAnswer = () => after(ANSWER_TIMEOUT_MS, () => socket.terminate());

  function connect() {
    expectAnswer();
    socket = createClient({
      url,
      lazy: false,
      retryAttempts: 0,
      keepAlive: PING_INTERVAL_MS,
      on: {
        connected() {
          clearTimeout(timer);
          failures = 0;
          if (!isStopped) onOpen(socket);
        },
        ping: (wasReceived) => wasReceived || expectAnswer(),
        pong: (wasReceived) => wasReceived && clearTimeout(timer),
      },
      onNonLazyError: reconnect,
    });
  }

  function reconnect(cause: unknown) {
    if (isStopped) return;
    onLost((cause as Partial<CloseEvent>).code === CloseCode.Forbidden);
    after(Math.min(RETRY_DELAY_MS.first * 2 ** failures++, RETRY_DELAY_MS.longest), connect);
  }

  connect();
  return () => {
    isStopped = true;
    clearTimeout(timer);
    // Disposing rejects when the socket never opened, which leaves nothing to close.
    Promise.resolve(socket.dispose()).catch(() => {});
  };
}
