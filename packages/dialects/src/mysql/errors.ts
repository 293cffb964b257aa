import { DatabaseError, type DatabaseErrorKind } from "../errors.ts";
import { CHECK_LOGIN, REMEDIES, runAsAdministrator, USE_PRIMARY } from "../remedies.ts";
import { literal, quote } from "./syntax.ts";

export interface Login {
  user: string;
  database: string;
  /** The account that the login matched, as GRANT names it. Known once it has connected. */
  account?: string;
}

const NUMBERS: [DatabaseErrorKind, number[]][] = [
  ["conflict", [1020, 1062, 1213, 1586, 3058]],
  ["timeout", [1205, 1969, 3024]],
  ["diskFull", [1021, 1114]],
  ["unreachable", [1040, 1047, 1053, 1152, 1158, 1159, 1160, 1161, 1203, 1226, 1317, 1927, 4031]],
  ["denied", [1044, 1045, 1049, 1130, 1142, 1143, 1227, 1290, 1698, 1792, 1836, 3118, 3159, 4151]],
  ["rowTooLarge", [1071, 1117, 1118, 1713, 1967]],
  [
    "rejectedRow",
    [1048, 1153, 1261, 1262, 1263, 1264, 1265, 1292, 1300, 1364, 1366, 1406, 1452, 1644, 3819, 4025],
  ],
  ["missingRelation", [1051, 1054, 1146, 1356]],
];

/** The storage engine's failures come under general numbers, and differ only in their words. */
const WORDS: [DatabaseErrorKind, RegExp][] = [
  ["diskFull", /No space left|Disk (is )?full|No more room in (record|index) file/i],
  ["rowTooLarge", /Too many columns|Too big row/i],
];

/** Explains an error or a warning, by its number. */
export function serverError(number: number, message: string, login: Login): DatabaseError {
  const kind =
    NUMBERS.find(([, numbers]) => numbers.includes(number))?.[0] ??
    WORDS.find(([, words]) => words.test(message))?.[0] ??
    "other";
  return new DatabaseError(
    kind,
    `${describe(number, kind, message)} (error ${number}).`,
    remedy(number, message, login) ?? REMEDIES[kind],
  );
}

/** Messages about rows quote their values, and so do syntax errors, since values travel as literals. */
function describe(number: number, kind: DatabaseErrorKind, message: string): string {
  if (number === 1062 || number === 1586) return "The database has a row with this key already";
  if (number === 1064) return "The database found a syntax error in a statement";
  if (kind !== "rejectedRow") return `The database says: ${message.replace(/\.$/, "")}`;
  const column = /[`']([^`']+)[`'] at row \d+$/.exec(message)?.[1];
  return `The database refused, or would have changed, a value${column ? ` for the column ${column}` : ""}`;
}

function remedy(number: number, message: string, login: Login): string | undefined {
  const { user, database } = login;
  const account = login.account ?? /user ('.*?'@'.*?')/.exec(message)?.[1] ?? literal(user);
  const create = `CREATE DATABASE IF NOT EXISTS ${quote(database)} CHARACTER SET utf8mb4;`;
  const grant = `GRANT ${PRIVILEGES} ON ${quote(database)}.* TO ${account};`;
  switch (number) {
    case 1045:
    case 1698:
      return CHECK_LOGIN;
    // The server does not tell an ordinary user whether the database exists.
    case 1044:
    case 1049:
      return runAsAdministrator(`${create} ${grant}`);
    case 1142:
    case 1143:
      return runAsAdministrator(grant);
    case 1290:
    case 1792:
    case 1836:
      return USE_PRIMARY;
    case 3159:
      return "Write sslmode=require, or a stricter mode, in the database URL.";
    default:
      return undefined;
  }
}

const PRIVILEGES = "SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, DROP, INDEX, CREATE VIEW";

export const tooLargeToSend = (bytes: number, maxBytes: number) =>
  new DatabaseError(
    "rejectedRow",
    `A row or statement of ${bytes} bytes is beyond the server's max_allowed_packet of ${maxBytes}.`,
    runAsAdministrator(
      `SET GLOBAL max_allowed_packet = ${Math.min(2 ** Math.ceil(Math.log2(bytes) + 1), 2 ** 30)};`,
    ),
  );
