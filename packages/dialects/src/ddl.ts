import { identifiers, namesOf, raw, type Syntax, withLiterals } from "./compile.ts";
import type { ViewDefinition } from "./contract.ts";
import type { SchemaDialect } from "./dialect.ts";
import { type Sql, sql } from "./sql.ts";

const each = (verb: Sql) => (items: Sql[]) => sql.join(items.map((item) => sql`${verb} ${item}`));

export const STANDARD_ALTER: Pick<SchemaDialect, "addColumns" | "dropColumns"> = {
  addColumns: each(sql`ADD COLUMN`),
  dropColumns: each(sql`DROP COLUMN`),
};

/** What follows CREATE and its variants. */
export const viewClause = ({ name, columns, select }: ViewDefinition, syntax: Syntax) =>
  sql`VIEW ${sql.relation(name)} (${identifiers(namesOf(columns))}) AS ${raw(withLiterals(select, syntax))}`;
