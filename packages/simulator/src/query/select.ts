import type { Access } from "../api/access.ts";
import {
  bisect,
  filterRun,
  keyOf,
  pickFromRun,
  positionOf,
  type Row,
  type Run,
  sliceRun,
} from "../model/run.ts";
import type { BoundQuery, BoundTerm } from "./bind.ts";

type Clause = BoundTerm[];

export interface Selection {
  runs: Run[];
  /** Equal for equal selections; absent when a test's own function took part, which may answer differently. */
  memoKey?: string;
}

const isOn = (path: string, operators?: string[]) => (clause: Clause) =>
  clause.every((term) => term.path === path && (operators?.includes(term.operator) ?? true));
const isClassClause = isOn("sys_class_name");
const isIdList = isOn("sys_id", ["=", "IN"]);
const isIdRange = (clause: Clause) =>
  clause.length === 1 && isOn("sys_id", [">", ">=", "<", "<=", "BETWEEN", "STARTSWITH"])(clause);

function narrowToRange(run: Run, term: BoundTerm): Run {
  const lowEnd = keyOf(term.operator === "BETWEEN" ? (term.operand.split("@")[0] ?? "") : term.operand);
  const isBelow = (key: string) => !term.operator.startsWith("<") && key <= lowEnd && !term.test(key);
  const from = bisect(run.length, (at) => isBelow(run.keyAt(at)));
  const length = bisect(run.length - from, (at) => term.test(run.keyAt(from + at)));
  return sliceRun(run, from, from + length);
}

function narrowToIds(run: Run, clause: Clause): Run {
  const ids = clause.flatMap(({ operator, operand }) => (operator === "IN" ? operand.split(",") : operand));
  const keys = [...new Set(ids.map(keyOf))].sort();
  return pickFromRun(
    run,
    keys.flatMap((key) => positionOf(run, key) ?? []),
  );
}

function describe(access: Access, branches: Clause[][]): string {
  const terms = branches.map((branch) =>
    branch.map((clause) => clause.map(({ path, operator, operand }) => [path, operator, operand])),
  );
  return JSON.stringify([access.table.name, access.visibleDomains, terms]);
}

/**
 * Finds the matching rows. Clauses on class and id are answered from the order of the runs. The rest
 * take one scan, which is remembered, so that paging through a filter does not repeat it.
 */
export function select(access: Access, { branches }: BoundQuery): Selection {
  const indexed = branches.length === 1 ? (branches[0] ?? []) : [];
  const idList = indexed.find(isIdList);
  const classClauses = indexed.filter(isClassClause);
  const ranges = indexed.filter(isIdRange);
  const answered = new Set([idList, ...classClauses, ...ranges]);
  const rest = branches.map((branch) => branch.filter((clause) => !answered.has(clause)));

  const matchesRest = (row: Row) =>
    access.isInVisibleDomain(row) &&
    rest.some((branch) =>
      branch.every((clause) => clause.some(({ column, test }) => test(column.read(row)))),
    );
  const scan = (runs: Run[]) => runs.map((run) => filterRun(run, matchesRest));

  let runs: Run[] = access.table
    .runs()
    .filter((run) => classClauses.every((clause) => clause.some(({ test }) => test(run.className))));
  if (idList) {
    runs = scan(runs.map((run) => narrowToIds(run, idList)));
  } else if (access.visibleDomains || !rest.some((branch) => branch.length === 0)) {
    const key = `scan ${describe(access, rest)} ${describe(access, [classClauses])}`;
    runs = access.instance.memoize(key, () => scan(runs));
  }
  for (const term of ranges.flat()) runs = runs.map((run) => narrowToRange(run, term));

  if (!access.filtersRows()) return { runs, memoKey: describe(access, branches) };
  return { runs: runs.map((run) => filterRun(run, (row) => !access.matches("filteredRows", row))) };
}
