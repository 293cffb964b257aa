import type { Cell, ColumnKind } from "./contract.ts";
import type { Phrase, TextMatch } from "./phrases.ts";

export type SqlPart =
  | { type: "text"; text: string }
  | { type: "value"; value: Cell | number }
  | { type: "typedValue"; kind: ColumnKind; value: Cell }
  | { type: "bytes"; bytes: Uint8Array }
  | { type: "phrase"; phrase: Phrase }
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
  const parts: SqlPart[] = [];
  texts.forEach((text, index) => {
    const value = values[index];
    parts.push({ type: "text", text });
    if (value instanceof Sql) for (const part of value.parts) parts.push(part);
    else if (value !== undefined) parts.push({ type: "value", value });
  });
  return new Sql(parts);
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

const phrased = (phrase: Phrase) => new Sql([{ type: "phrase", phrase }]);

/** A condition on any kind of text that ignores case, and not accents. No character of `needle` is special. */
sql.matches = (text: Sql, match: TextMatch, needle: string) =>
  phrased({ name: "matches", args: [text, match, needle] });

/** Exact equality, for which `=` on a `text` column is too lenient on some engines. It can use an index on `text`. */
sql.textEquals = (text: Sql, other: Sql | string) =>
  phrased({ name: "textEquals", args: [text, sql`${other}`] });

/** The start of a text, in lower case. ORDER BY, `<` and `=` agree on it, so selecting it gives a cursor. */
sql.sortKey = (text: Sql) => phrased({ name: "sortKey", args: [text] });

/** A value of this kind as the text that `ColumnKind` describes, which can be compared with any other text. */
sql.asText = (kind: Exclude<ColumnKind, "bytes">, value: Sql) =>
  phrased({ name: "asText", args: [kind, value] });

sql.join = (items: readonly Sql[], separator: Sql = sql`, `) =>
  new Sql(items.flatMap((item, index) => (index === 0 ? item.parts : [...separator.parts, ...item.parts])));
