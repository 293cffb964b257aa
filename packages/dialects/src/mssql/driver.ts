import type { Driver } from "../dialect.ts";
import { networkError } from "../network.ts";
import { lockTimeoutMs } from "../timeouts.ts";
import type { ServerAddress } from "../url.ts";
import { MssqlConnection } from "./connection.ts";
import { inspectMssql, SESSION_SETTINGS } from "./dialect.ts";
import { mssqlSyntax } from "./syntax.ts";
import { TRANSACTIONS } from "./transactions.ts";

export function mssqlDriver(address: ServerAddress): Driver {
  const { connectTimeoutMs, statementTimeoutMs } = address;
  return {
    syntax: mssqlSyntax(address.schema),
    pool: { min: 0, max: address.poolSize },
    connectTimeoutMs,
    statementTimeoutMs,
    connect: (onLost) => MssqlConnection.open(address, onLost),
    async setUp(session) {
      await session.execute(SESSION_SETTINGS);
      await TRANSACTIONS.setTimeouts(session, statementTimeoutMs, lockTimeoutMs(statementTimeoutMs));
    },
    inspect: (session) => inspectMssql(session, address),
    explain: (error) => networkError(error, address),
  };
}
