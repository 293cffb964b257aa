import { DatabaseError, type DatabaseErrorKind } from "../errors.ts";
import { CHECK_LOGIN, REMEDIES, runAsAdministrator, USE_PRIMARY } from "../remedies.ts";
import { quote } from "./syntax.ts";

export interface Login {
  user: string;
  database: string;
  schema: string;
}

export interface ServerError {
  /** The SQLSTATE. */
  code: string;
  message: string;
  detail?: string;
  where?: string;
  column?: string;
}

/** The first pattern that matches the SQLSTATE decides. */
const KINDS: [RegExp, DatabaseErrorKind][] = [
  [/^(40001|40P01|23505)/, "conflict"],
  [/^(57014|55P03)/, "timeout"],
  [/^53100/, "diskFull"],
  [/^(08|57P|53300|25P03|25P04)/, "unreachable"],
  [/^(28|3D000|3F000|42501|25006)/, "denied"],
  [/^(54000|54011)/, "rowTooLarge"],
  [/^(22|23)/, "rejectedRow"],
  [/^(42P01|42703)/, "missingRelation"],
];

/** How older versions refuse a new connection on a full disk, under the SQLSTATE of any internal error. */
export const NO_ROOM_TO_CONNECT = "could not write init file";

export function serverError(error: ServerError, login: Login): DatabaseError {
  const kind =
    KINDS.find(([pattern]) => pattern.test(error.code))?.[1] ??
    (error.message.includes(NO_ROOM_TO_CONNECT) ? "diskFull" : "other");
  return new DatabaseError(kind, describe(error), remedy(error, login) ?? REMEDIES[kind]);
}

function describe({ code, message, detail, where, column }: ServerError): string {
  // The messages of these two classes quote the value: data exceptions, and what users' triggers raise.
  if (/^(22|P0)/.test(code)) {
    const name = column ?? /^COPY [^,]*, line \d+, column (.+?): "/m.exec(where ?? "")?.[1];
    return `PostgreSQL refused a value${name ? ` for the column ${name}` : ""} (SQLSTATE ${code}).`;
  }
  const dependents = code === "2BP01" && detail ? `: ${detail.replaceAll("\n", "; ")}` : "";
  return `PostgreSQL: ${message}${dependents} (SQLSTATE ${code}).`;
}

function remedy({ code, message }: ServerError, login: Login): string | undefined {
  const [user, database, schema] = [login.user, login.database, login.schema].map(quote);
  switch (code) {
    case "28P01":
      return CHECK_LOGIN;
    case "28000":
      return `${CHECK_LOGIN} The server's pg_hba.conf must admit this user and host, with the URL's sslmode.`;
    case "3D000":
      return runAsAdministrator(createDatabase(login));
    case "25006":
      return USE_PRIMARY;
    case "42501":
      if (message.includes("database")) {
        return runAsAdministrator(`GRANT CONNECT, TEMPORARY ON DATABASE ${database} TO ${user};`);
      }
      return runAsAdministrator(
        `GRANT USAGE, CREATE ON SCHEMA ${schema} TO ${user}; and make ${user} the owner of Firn's tables and views there.`,
      );
    default:
      return undefined;
  }
}

export const createDatabase = ({ database, user }: Login) =>
  `CREATE DATABASE ${quote(database)} OWNER ${quote(user)} ENCODING 'UTF8' TEMPLATE template0;`;
