import type { Session } from "../session.ts";
import { sql } from "../sql.ts";
import { literal } from "./syntax.ts";

export interface Server {
  product: string;
  /** Such as `'firn'@'%'`. */
  account: string;
  isMariaDb: boolean;
  pageBytes: number;
  maxPacketBytes: number;
  allowsLoadData: boolean;
  /** Compares bytes, and counts trailing spaces, which `utf8mb4_bin` does not. */
  byteCollation: string;
}

export async function describeServer(session: Session): Promise<Server> {
  const facts = await session.queryOne<"version" | "account" | "page" | "packet" | "loads">(sql`
    SELECT VERSION() AS version, @@innodb_page_size AS page, @@max_allowed_packet AS packet,
      @@local_infile + 0 AS loads, CURRENT_USER() AS account`);
  const isMariaDb = facts.version.includes("MariaDB");
  return {
    product: `${isMariaDb ? "MariaDB" : "MySQL"} ${facts.version.split("-")[0]}`,
    account: facts.account
      .split(/@(?=[^@]*$)/)
      .map(literal)
      .join("@"),
    isMariaDb,
    pageBytes: Number(facts.page),
    maxPacketBytes: Number(facts.packet),
    allowsLoadData: facts.loads === "1",
    byteCollation: isMariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin",
  };
}
