import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

export type LocalEngine = "postgres" | "mariadb";

export interface Site {
  directory: string;
  port: number;
  password: string;
}

/** How to set up and run one engine's server. */
export interface Recipe {
  debianPackage: string;
  /** Neither server runs as root. */
  systemUser: string;
  setupProgram: string;
  serverProgram: string;
  searchPath(): string[];
  /** Writes what the two programs read, and returns their arguments. */
  prepare(site: Site): { setup: string[]; server: string[] };
  url(site: Site): string;
  /** Ends the server without a checkpoint, as a crash would. */
  crashSignal: NodeJS.Signals;
}

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const path = () => (process.env.PATH ?? "").split(delimiter);

export const RECIPES: Record<LocalEngine, Recipe> = {
  postgres: {
    debianPackage: "postgresql",
    systemUser: "postgres",
    setupProgram: "initdb",
    serverProgram: "postgres",
    searchPath() {
      const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort().reverse() : [];
      return [...versions.map((version) => join(DEBIAN_POSTGRES, version, "bin")), ...path()];
    },
    prepare({ directory, port, password }) {
      const data = `-D${join(directory, "data")}`;
      const passwordFile = join(directory, "password");
      writeFileSync(passwordFile, password);
      return {
        setup: [data, "-Ufirn", `--pwfile=${passwordFile}`, "-Ascram-sha-256", "-EUTF8", "--locale=C", "-N"],
        server: [data, `-p${port}`, "-h127.0.0.1", "--unix_socket_directories=", "--max_connections=300"],
      };
    },
    url: ({ port, password }) => `postgres://firn:${password}@127.0.0.1:${port}/postgres`,
    crashSignal: "SIGQUIT",
  },
  mariadb: {
    debianPackage: "mariadb-server",
    systemUser: "mysql",
    setupProgram: "mariadb-install-db",
    serverProgram: "mariadbd",
    searchPath: () => [...path(), "/usr/sbin"],
    prepare({ directory, port, password }) {
      const common = ["--no-defaults", `--datadir=${join(directory, "data")}`, "--skip-name-resolve"];
      const initFile = join(directory, "init.sql");
      writeFileSync(
        initFile,
        `CREATE DATABASE IF NOT EXISTS firn;
        CREATE USER IF NOT EXISTS firn IDENTIFIED BY '${password}';
        GRANT ALL ON *.* TO firn WITH GRANT OPTION;\n`,
      );
      return {
        setup: [...common, "--skip-test-db"],
        server: [
          ...common,
          `--port=${port}`,
          "--bind-address=127.0.0.1",
          `--socket=${join(directory, "socket")}`,
          `--tmpdir=${directory}`,
          `--init-file=${initFile}`,
          "--max-connections=300",
        ],
      };
    },
    url: ({ port, password }) => `mariadb://firn:${password}@127.0.0.1:${port}/firn`,
    crashSignal: "SIGKILL",
  },
};
