import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo, Socket } from "node:net";
import type { Gate } from "./gate.ts";

export interface TlsSettings {
  key: string | Buffer;
  cert: string | Buffer;
}

// Far above the URL limit, so that a long URL gets the instance's 414 and not Node's 431.
const SERVER_OPTIONS = { maxHeaderSize: 1024 * 1024, keepAliveTimeout: 60_000 };

/** One application node: a port, and the API threads behind it. */
export class InstanceNode {
  readonly #server: Server;
  readonly #sockets = new Set<Socket>();

  constructor(
    readonly index: number,
    readonly threads: Gate,
    private readonly address: { host: string; port: number; tls?: TlsSettings },
    listener: RequestListener,
  ) {
    const { tls } = address;
    this.#server = tls
      ? createTlsServer({ ...SERVER_OPTIONS, ...tls }, listener)
      : createServer(SERVER_OPTIONS, listener);
    this.#server.on("connection", (socket) => {
      this.#sockets.add(socket);
      socket.once("close", () => this.#sockets.delete(socket));
    });
  }

  get url(): string {
    const { host, port, tls } = this.address;
    return `${tls ? "https" : "http"}://${host.includes(":") ? `[${host}]` : host}:${port}`;
  }

  /** Comes back on the port that it had before. */
  async start(): Promise<void> {
    if (this.#server.listening) return;
    this.#server.listen(this.address.port, this.address.host);
    await once(this.#server, "listening");
    this.address.port = (this.#server.address() as AddressInfo).port;
  }

  /** Cuts open connections, and refuses new ones. */
  async stop(): Promise<void> {
    if (!this.#server.listening) return;
    const closed = once(this.#server, "close");
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
    await closed;
  }
}
