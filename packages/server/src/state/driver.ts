import type { Prisma } from "./models.ts";

export interface Listener {
  onMessage(payload: string): void;
  /** Messages may have been missed before this. */
  onReconnect(): void;
}

/** What differs between a PostgreSQL server and the embedded one. */
export interface StateDriver {
  readonly adapter: NonNullable<Prisma.PrismaClientOptions["adapter"]>;
  /** For the queue. Without values, the text may hold several statements. */
  executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  listen(channel: string, listener: Listener): Promise<void>;
  vacuum(): Promise<void>;
  close(): Promise<void>;
}
