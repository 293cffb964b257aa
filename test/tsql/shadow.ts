import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Statement } from "../../packages/dialects/src/compile.ts";
import { PooledDatabase } from "../../packages/dialects/src/database.ts";
import { mssqlDriver } from "../../packages/dialects/src/mssql/driver.ts";
import { withDecimalsAsText } from "../../packages/dialects/src/mssql/results.ts";
import { parseServerUrl } from "../../packages/dialects/src/url.ts";

/** Answers to the dialect's own questions, chosen so that it goes on to its further statements. */
const ANSWERS: [RegExp, Record<string, string>][] = [
  [/SERVERPROPERTY/, { version: "16.0", level: "160", userName: "firn", schemaId: "1", mayCreate: "1" }],
  [/DATEDIFF_BIG/, { ms: "0" }],
  [/@status/, { status: "0" }],
  [/APPLOCK_TEST/, { isFree: "0" }],
  [/dm_tran_locks/, { id: "51" }],
  [/sql_expression_dependencies/, { name: "[dbo].[dependent]" }],
];

const EVERY_TYPE = ["decimal", "bit", "date", "time", "datetime2", "nvarchar"].map((declaration) => ({
  name: declaration,
  type: { declaration },
}));

/** The SQL Server dialect with no server behind it. Each statement becomes a file in `directory`. */
export async function openShadow(directory: string) {
  const catalog = { columns: [] as readonly string[] };
  const save = ({ text }: Statement) =>
    writeFileSync(join(directory, `${createHash("sha256").update(text).digest("hex")}.sql`), text);

  async function run(statement: Statement) {
    save(statement);
    // Any SELECT may turn out to hold a decimal.
    if (/^\s*SELECT/.test(statement.text)) save(withDecimalsAsText(statement, EVERY_TYPE));
    const rows = statement.text.includes("sys.columns")
      ? catalog.columns.map((name) => ({ name }))
      : ANSWERS.filter(([pattern]) => pattern.test(statement.text)).map(([, row]) => row);
    return { rows, rowCount: rows.length };
  }

  const driver = mssqlDriver(parseServerUrl("mssql://firn@shadow.invalid/archive?pool_size=1"));
  const connect = async () => ({ run, close: async () => {} });
  return { database: await PooledDatabase.open({ ...driver, connect }, ""), catalog };
}
