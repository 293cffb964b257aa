import type { Cell, ColumnKind } from "./contract.ts";

export type SqlPart =
  | { type: "text"; text: string }
  | { type: "value"; value: Cell | number }
  | { type: "typedValue"; kind: ColumnKind; value: Cell }
  | { type: "identifier"; name: string }
  | { type: "relation"; name: string }
  | { type: "oneOf"; column: Sql; values: readonly string[] }
  | { type: "typedNull"; kind: ColumnKind }
  | { type: "limit"; rows: number };

/** A statement that every dialect can compile, with its names and values kept apart from its text. */
export class Sql {
  constructor(readonly parts: readonly SqlPart[]) {}
}

/** Interpolated strings, numbers and nulls become parameters; other `Sql` is spliced in. */
export function sql(texts: TemplateStringsArray, ...values: (Sql | Cell | number)[]): Sql {
  return new Sql(
    texts.flatMap((text, index): SqlPart[] => {
      const value = values[index];
      if (value === undefined) return [{ type: "text", text }];
      return [
        { type: "text", text },
        ...(value instanceof Sql ? value.parts : [{ type: "value", value } as const]),
      ];
    }),
  );
}

/** A column or an alias. */
sql.id = (name: string) => new Sql([{ type: "identifier", name }]);

/** A table or view in the archive's schema. */
sql.relation = (name: string) => new Sql([{ type: "relation", name }]);

/** `column IN (…)` over a `key` or `name` column, for any number of values, or none. */
sql.oneOf = (column: Sql, values: readonly string[]) => new Sql([{ type: "oneOf", column, values }]);

/** A value for a column of this kind. A boolean needs it, since the engines spell those differently. */
sql.value = (kind: ColumnKind, value: Cell) => new Sql([{ type: "typedValue", kind, value }]);

sql.typedNull = (kind: ColumnKind) => new Sql([{ type: "typedNull", kind }]);

/** Follows an ORDER BY clause. */
sql.limit = (rows: number) => new Sql([{ type: "limit", rows }]);

sql.join = (items: readonly Sql[], separator: Sql = sql`, `) =>
  new Sql(items.flatMap((item, index) => (index === 0 ? item.parts : [...separator.parts, ...item.parts])));
