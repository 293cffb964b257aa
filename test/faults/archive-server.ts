import { type Server, startServer } from "../support/databases.ts";

export const ARCHIVE_ENGINES = ["postgres", "mariadb"] as const;
export type ArchiveEngine = (typeof ARCHIVE_ENGINES)[number];

/** The process crashes and the machine does not, so a commit is safe once the operating system has it. */
export const SERVER_SETTINGS = {
  postgres: { max_connections: "1000", fsync: "off", synchronous_commit: "on" },
  mariadb: { max_connections: "1000", innodb_flush_log_at_trx_commit: "2", innodb_file_per_table: "0" },
};

/** A database server that may crash under Firn, but never under the simulation's own statements. */
export class ArchiveServer {
  #users = 0;
  #restart: Promise<void> | undefined;

  private constructor(private readonly server: Server) {}

  static async start(engine: ArchiveEngine): Promise<ArchiveServer> {
    return new ArchiveServer(await startServer(engine, { settings: SERVER_SETTINGS[engine] }));
  }

  get mayCrash(): boolean {
    return this.#users === 0 && !this.#restart;
  }

  async whileUp<T>(work: (url: string) => Promise<T>): Promise<T> {
    this.#users++;
    try {
      await this.#restart;
      return await work(this.server.url);
    } finally {
      this.#users--;
    }
  }

  async crash(downMs: number): Promise<void> {
    this.#restart = this.server.restart({ downMs });
    await this.#restart;
    this.#restart = undefined;
  }

  stop(): Promise<void> {
    return this.server.stop();
  }
}
