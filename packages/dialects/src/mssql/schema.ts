import type { Relation } from "../contract.ts";
import { viewClause } from "../ddl.ts";
import type { SchemaDialect } from "../dialect.ts";
import type { DatabaseError } from "../errors.ts";
import type { Session } from "../session.ts";
import { type Sql, sql } from "../sql.ts";
import { collation, comparesBytes, quote, TYPES } from "./syntax.ts";

export function mssqlSchema(schema: string): SchemaDialect {
  const objectId = (relation: string) => sql`OBJECT_ID(${`${quote(schema)}.${quote(relation)}`})`;
  return {
    // Procedures and the like count as tables here, since they take their names from the same stock.
    findRelations: (session, names) =>
      session.query<Relation>(sql`
        SELECT name, CASE type WHEN 'V' THEN 'view' ELSE 'table' END AS type FROM sys.objects
        WHERE object_id IN (
          SELECT OBJECT_ID(${`${quote(schema)}.`} + QUOTENAME(value)) FROM OPENJSON(${JSON.stringify(names)}))`),
    columnNames: (relation) =>
      sql`SELECT name FROM sys.columns WHERE object_id = ${objectId(relation)} ORDER BY column_id`,
    indexNames: (table) => sql`SELECT name FROM sys.indexes WHERE object_id = ${objectId(table)}`,
    columnType({ name, kind }, isPrimaryKey) {
      // Comparisons ignore trailing spaces, so a key with one would stand in for the key without it.
      const check = isPrimaryKey && comparesBytes(kind) ? ` CHECK (${quote(name)} NOT LIKE N'% ')` : "";
      return TYPES[kind] + collation(kind) + check;
    },
    tableOptions: "",
    addColumns: (definitions) => sql`ADD ${sql.join(definitions)}`,
    dropColumns: (names) => sql`DROP COLUMN ${sql.join(names)}`,
    async replaceView(session, view) {
      await session.execute(sql`CREATE OR ALTER ${viewClause(view, session.syntax)}`);
      await refreshDependents(session, objectId(view.name));
    },
  };
}

/** A view remembers the column types of those below it until it is refreshed. */
async function refreshDependents(session: Session, objectId: Sql): Promise<void> {
  const passOverRefusal = (error: DatabaseError) => {
    // A view that is not ours to refresh, or that was broken before, is no reason to stop.
    if (!session.isUsable) throw error;
    return [];
  };
  const dependents = await session
    .query<{ name: string }>(sql`
      SELECT DISTINCT QUOTENAME(SCHEMA_NAME(v.schema_id)) + N'.' + QUOTENAME(v.name) AS name
      FROM sys.sql_expression_dependencies d JOIN sys.views v ON v.object_id = d.referencing_id
      WHERE d.referenced_id = ${objectId}`)
    .catch(passOverRefusal);
  for (const { name } of dependents)
    await session.execute(sql`EXEC sp_refreshview ${name}`).catch(passOverRefusal);
}
