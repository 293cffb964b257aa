import type { Relation } from "../contract.ts";
import { STANDARD_ALTER } from "../ddl.ts";
import type { SchemaDialect } from "../dialect.ts";
import { sql } from "../sql.ts";
import { COLUMN_TYPES, quote } from "./syntax.ts";
import { replaceView } from "./views.ts";

export function postgresSchema(schema: string): SchemaDialect {
  const oid = (relation: string) => sql`to_regclass(${`${quote(schema)}.${quote(relation)}`})`;
  return {
    ...STANDARD_ALTER,
    // Indexes and sequences count as tables here, since they take their names from the same stock.
    findRelations: (session, names) =>
      session.query<Relation>(sql`
        SELECT relname AS name, CASE relkind WHEN 'v' THEN 'view' ELSE 'table' END AS type
        FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
        WHERE nspname = ${schema} AND ${sql.oneOf(sql`relname`, names)}`),
    columnNames: (relation) => sql`
      SELECT attname AS name FROM pg_attribute
      WHERE attrelid = ${oid(relation)} AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
    indexNames: (table) => sql`
      SELECT relname AS name FROM pg_index JOIN pg_class c ON c.oid = indexrelid WHERE indrelid = ${oid(table)}`,
    columnType: ({ kind }) => COLUMN_TYPES[kind],
    tableOptions: "",
    replaceView: (session, view) => replaceView(session, view, oid(view.name)),
  };
}
