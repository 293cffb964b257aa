import { identifiers, namesOf, raw } from "./compile.ts";
import type { Column, IndexDefinition, SchemaEditor, TableDefinition, ViewDefinition } from "./contract.ts";
import type { Dialect } from "./dialect.ts";
import { DatabaseError } from "./errors.ts";
import type { Session } from "./session.ts";
import { type Sql, sql } from "./sql.ts";
import { runTransaction } from "./transaction.ts";
import { statementsInTurn, Turns } from "./turns.ts";

export function withSchemaEditor<T>(
  session: Session,
  dialect: Dialect,
  work: (editor: SchemaEditor) => Promise<T>,
): Promise<T> {
  const turns = new Turns();
  const steps = new SchemaSteps(session, dialect);
  return turns.during(() =>
    work({
      ...statementsInTurn(session, (call) => turns.take(call)),
      findRelations: (names) => turns.take(() => dialect.schema.findRelations(session, names)),
      columnNames: (relation) => turns.take(() => steps.columnNames(relation)),
      ensureTable: (table) => turns.take(() => steps.ensureTable(table)),
      ensureIndex: (index) => turns.take(() => steps.ensureIndex(index)),
      replaceView: (view) => turns.take(() => steps.replaceView(view)),
      dropColumns: (table, columns) => turns.take(() => steps.dropColumns(table, columns)),
      transaction: (body) => turns.take(() => runTransaction(session, dialect, body)),
    }),
  );
}

/** Each step looks at what exists, then makes its change in a single statement. */
class SchemaSteps {
  constructor(
    private readonly session: Session,
    private readonly dialect: Dialect,
  ) {}

  columnNames(relation: string): Promise<string[]> {
    return this.names(this.dialect.schema.columnNames(relation));
  }

  async ensureTable({ name, columns, primaryKey }: TableDefinition): Promise<void> {
    const { schema, limits, product } = this.dialect;
    for (const { unit, max, cost } of limits.rowBudgets) {
      const needed = Math.ceil(columns.reduce((sum, { kind }) => sum + cost[kind].empty, 0));
      if (needed > max) {
        throw new DatabaseError(
          "rowTooLarge",
          `${name} needs ${needed} ${unit}; ${product} has room for ${max}.`,
        );
      }
    }

    const existing = new Set(await this.columnNames(name));
    const define = (column: Column) => {
      const isKey = primaryKey.includes(column.name);
      return sql`${sql.id(column.name)} ${raw(schema.columnType(column, isKey))} ${raw(isKey ? "NOT NULL" : "NULL")}`;
    };
    const missing = columns.filter((column) => !existing.has(column.name)).map(define);
    if (existing.size === 0) {
      const key = primaryKey.length > 0 ? [sql`PRIMARY KEY (${identifiers(primaryKey)})`] : [];
      await this.session.execute(
        sql`CREATE TABLE ${sql.relation(name)} (${sql.join([...missing, ...key])}) ${raw(schema.tableOptions)}`,
      );
    } else if (missing.length > 0) {
      await this.session.execute(sql`ALTER TABLE ${sql.relation(name)} ${schema.addColumns(missing)}`);
    }
  }

  async ensureIndex({ name, table, columns }: IndexDefinition): Promise<void> {
    const { schema, limits, product } = this.dialect;
    const existing = await this.names(schema.indexNames(table));
    if (existing.includes(name)) return;
    if (existing.length >= limits.tableMaxIndexes) {
      throw new DatabaseError(
        "other",
        `${table} has ${existing.length} indexes, the most that ${product} allows.`,
      );
    }
    await this.session.execute(
      sql`CREATE INDEX ${sql.id(name)} ON ${sql.relation(table)} (${identifiers(columns)})`,
    );
  }

  async replaceView(view: ViewDefinition): Promise<void> {
    const { schema, limits, product } = this.dialect;
    if (view.columns.length > limits.viewMaxColumns) {
      throw new DatabaseError(
        "rowTooLarge",
        `The view ${view.name} has ${view.columns.length} columns; ${product} has room for ${limits.viewMaxColumns}.`,
      );
    }
    await schema.replaceView(this.session, view);
  }

  async dropColumns(table: string, columns: readonly string[]): Promise<void> {
    const existing = new Set(await this.columnNames(table));
    const present = columns.filter((column) => existing.has(column)).map(sql.id);
    if (present.length === 0) return;
    await this.session.execute(
      sql`ALTER TABLE ${sql.relation(table)} ${this.dialect.schema.dropColumns(present)}`,
    );
  }

  private async names(statement: Sql): Promise<string[]> {
    return namesOf(await this.session.query<{ name: string }>(statement));
  }
}
