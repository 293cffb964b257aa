import mssql from "mssql";
import mysql from "mysql2/promise";
import pg from "pg";

/** Runs statements through the engine's own driver, apart from the code under test. */
export async function administer(url: string, ...statements: string[]): Promise<void> {
  const client = await connect(new URL(url));
  try {
    for (const statement of statements) await client.run(statement);
  } finally {
    await client.close();
  }
}

async function connect(url: URL): Promise<{ run(text: string): Promise<unknown>; close(): Promise<void> }> {
  const login = {
    host: url.hostname,
    port: url.port ? Number(url.port) : undefined,
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    database: url.pathname.slice(1),
  };
  if (url.protocol === "mssql:") {
    const options = { trustServerCertificate: true };
    const pool = await new mssql.ConnectionPool({ ...login, server: login.host, options }).connect();
    return { run: (text) => pool.batch(text), close: () => pool.close() };
  }
  if (url.protocol.startsWith("postgres")) {
    const client = new pg.Client(login);
    await client.connect();
    return { run: (text) => client.query(text), close: () => client.end() };
  }
  const connection = await mysql.createConnection({ ...login, allowPublicKeyRetrieval: true });
  return { run: (text) => connection.query(text), close: () => connection.end() };
}
