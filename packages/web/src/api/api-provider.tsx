import type { Client as Socket } from "graphql-ws";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { Client, fetchExchange, mapExchange, Provider, subscriptionExchange } from "urql";
import { toProblem } from "./problem.ts";
import { keepConnected } from "./socket.ts";

export const GRAPHQL_PATH = "/graphql";

export type ConnectionStatus = "connecting" | "online" | "offline";

const Status = createContext<ConnectionStatus>("connecting");

export function useConnectionStatus(): ConnectionStatus {
  return use(Status);
}

/** There is no cache: whatever the app shows is changing. */
function createClient(onRefused: () => void, socket?: Socket): Client {
  const exchanges = [
    mapExchange({ onError: (error) => toProblem(error).code === "UNAUTHENTICATED" && onRefused() }),
    fetchExchange,
  ];
  if (socket) {
    const overSocket = subscriptionExchange({
      forwardSubscription: ({ query = "", variables }) => ({
        subscribe: (sink) => ({ unsubscribe: socket.subscribe({ query, variables }, sink) }),
      }),
    });
    exchanges.push(overSocket);
  }
  return new Client({ url: GRAPHQL_PATH, preferGetMethod: false, exchanges });
}

/** Each new socket comes with a new client, on which every query and stream of the page starts afresh. */
export function ApiProvider({ onRefused, children }: { onRefused: () => void; children: ReactNode }) {
  const [status, setStatus] = useState<ConnectionStatus>("connecting");
  const [client, setClient] = useState(() => createClient(onRefused));

  useEffect(
    () =>
      keepConnected(location.origin.replace(/^http/, "ws") + GRAPHQL_PATH, {
        onOpen(socket) {
          setClient(createClient(onRefused, socket));
          setStatus("online");
        },
        onLost(wasRefused) {
          setStatus("offline");
          if (wasRefused) onRefused();
        },
      }),
    [onRefused],
  );

  return (
    <Status value={status}>
      <Provider value={client}>{children}</Provider>
    </Status>
  );
}
