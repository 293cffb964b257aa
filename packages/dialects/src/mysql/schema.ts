import type { Relation } from "../contract.ts";
import { STANDARD_ALTER, viewClause } from "../ddl.ts";
import type { SchemaDialect } from "../dialect.ts";
import type { Session } from "../session.ts";
import { sql } from "../sql.ts";
import type { Server } from "./server.ts";
import { columnTypes } from "./syntax.ts";

/** Only with `=` does the catalog look up one name, and compare it as the server compares table names. */
const about = (relation: string) => sql`table_schema = DATABASE() AND table_name = ${relation}`;

export function mysqlSchema({ byteCollation }: Server): SchemaDialect {
  const types = columnTypes(byteCollation);
  return {
    ...STANDARD_ALTER,
    // Unless it rebuilds the table, MariaDB only hides the columns, and they keep their room in the row.
    dropColumns: (names) => sql`${STANDARD_ALTER.dropColumns(names)}, FORCE`,
    findRelations,
    columnNames: (relation) => sql`
      SELECT column_name AS name FROM information_schema.columns WHERE ${about(relation)} ORDER BY ordinal_position`,
    indexNames: (table) => sql`
      SELECT DISTINCT index_name AS name FROM information_schema.statistics WHERE ${about(table)}`,
    columnType: ({ kind }) => types[kind],
    tableOptions: "ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARACTER SET = utf8mb4",
    // Grants, and the views over this one, refer to it by name.
    async replaceView(session, view) {
      await session.execute(sql`CREATE OR REPLACE ${viewClause(view, session.syntax)}`);
    },
  };
}

async function findRelations(session: Session, names: readonly string[]): Promise<Relation[]> {
  const found: Relation[] = [];
  for (const name of new Set(names)) {
    const relations = await session.query<Relation>(sql`
      SELECT table_name AS name, IF(table_type = 'VIEW', 'view', 'table') AS type
      FROM information_schema.tables WHERE ${about(name)}`);
    found.push(...relations);
  }
  return found;
}
