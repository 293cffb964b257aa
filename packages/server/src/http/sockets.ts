import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { CloseCode } from "graphql-ws";
import { useServer } from "graphql-ws/use/ws";
import { type WebSocket, WebSocketServer } from "ws";
import type { Viewer } from "../access/permissions.ts";
import { Chore } from "../chore.ts";
import { type Api, MAX_OPERATION_BYTES, type Prepared } from "../graphql/api.ts";
import type { Services } from "../services.ts";
import type { Gatekeeper } from "./gatekeeper.ts";

/** Catches tokens that expire. Those that are revoked are announced. */
const RECHECK_MS = 60_000;
const CLOSE_WAIT_MS = 1000;

interface Caller {
  viewer: Viewer;
  identify(): Promise<Viewer | null>;
}

export interface Sockets {
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): Promise<void>;
}

/** graphql-ws, through the same parsing, validation and permissions as HTTP. */
export function createSockets({ state, logger }: Services, api: Api, gatekeeper: Gatekeeper): Sockets {
  const server = new WebSocketServer({ noServer: true, maxPayload: MAX_OPERATION_BYTES });
  const callers = new WeakMap<WebSocket, Caller>();

  /** A socket lives only as long as its caller keeps the permissions that it connected with. */
  async function recheck(socket: WebSocket): Promise<Viewer | null> {
    const caller = callers.get(socket);
    if (!caller) return null;
    const viewer = await caller.identify();
    if (isDeepStrictEqual(viewer?.permissions, caller.viewer.permissions)) return viewer;
    socket.close(CloseCode.Forbidden, "Forbidden");
    return null;
  }

  const run = (args: unknown) => (args as Prepared).run();
  const protocol = useServer(
    {
      async onConnect({ connectionParams: params, extra: { request, socket } }) {
        const given = params?.authorization ?? params?.Authorization;
        const identify = () => gatekeeper.identify(request, typeof given === "string" ? given : undefined);
        const viewer = await identify();
        if (viewer) callers.set(socket, { viewer, identify });
        return viewer !== null;
      },
      onSubscribe: async ({ extra }, _id, payload) => api.prepare(await recheck(extra.socket), payload),
      execute: run,
      subscribe: run,
    },
    server,
  );

  const rechecking = new Chore(
    async () => {
      for (const socket of server.clients) await recheck(socket);
    },
    (error) => logger.warn({ err: error }, "The sockets' tokens could not be checked."),
  );
  const timer = setInterval(() => rechecking.request(), RECHECK_MS).unref();
  const unsubscribe = state.events.subscribe(({ type }) => {
    if (type === "access" || type === "reconnected") rechecking.request();
  });

  return {
    upgrade: (request, socket, head) =>
      server.handleUpgrade(request, socket, head, (client) => server.emit("connection", client, request)),
    async close() {
      clearInterval(timer);
      unsubscribe();
      await rechecking.stop();
      const impatience = setTimeout(() => {
        for (const client of server.clients) client.terminate();
      }, CLOSE_WAIT_MS);
      await protocol.dispose();
      clearTimeout(impatience);
    },
  };
}
