// Longer operators come before those that they start with.
const OPERATORS = [
  "ISNOTEMPTY",
  "ISEMPTY",
  "INSTANCEOF",
  "STARTSWITH",
  "ENDSWITH",
  "ANYTHING",
  "BETWEEN",
  "NOT LIKE",
  "NOT IN",
  "LIKE",
  "IN",
  "!=",
  ">=",
  "<=",
  "=",
  ">",
  "<",
] as const;

export type Operator = (typeof OPERATORS)[number];

export interface Term {
  /** A field name or a dot-walk. Empty when the term could not be understood. */
  path: string;
  operator: Operator;
  operand: string;
}

export interface Ordering {
  path: string;
  descending: boolean;
}

export interface Query<T = Term, O = Ordering> {
  /** A row matches any one branch. In it, it matches every clause, and in a clause any one term. */
  branches: T[][][];
  orderings: O[];
}

const TERM = new RegExp(`^([a-z0-9_.]+)(${OPERATORS.join("|")})(.*)$`, "s");

function parseTerm(text: string): Term {
  const [, path = "", operator = "=", operand = ""] = TERM.exec(text) ?? [];
  return { path, operator: operator as Operator, operand };
}

/** Splits at single carets; a doubled caret is a literal one. */
function splitParts(text: string): string[] {
  return (text.match(/(?:[^^]|\^\^)+/g) ?? []).map((part) => part.replaceAll("^^", "^"));
}

export function parseQuery(text: string): Query {
  let branch: Term[][] = [];
  const query: Query = { branches: [branch], orderings: [] };
  for (let part of splitParts(text)) {
    if (part.startsWith("NQ")) {
      part = part.slice(2);
      if (branch.length > 0) {
        branch = [];
        query.branches.push(branch);
      }
    }
    const ordering = /^ORDERBY(DESC)?(.*)$/s.exec(part);
    if (ordering) query.orderings.push({ path: ordering[2] ?? "", descending: ordering[1] !== undefined });
    else if (part.startsWith("OR") && branch.length > 0) branch.at(-1)?.push(parseTerm(part.slice(2)));
    else if (part !== "" && part !== "EQ") branch.push([parseTerm(part)]);
  }
  return query;
}
