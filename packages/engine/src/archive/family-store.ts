import { isDeepStrictEqual } from "node:util";
import { type Statements, sql, type Transaction } from "@firn/dialects";
import { Family } from "./family.ts";
import { ledger } from "./ledger.ts";
import type { StoredView } from "./views.ts";

export interface LoadedFamily {
  family: Family;
  /** False while its tables and views lag behind its description. */
  isApplied: boolean;
}

/** Reads a family's description; an unknown family is empty, at version 0. */
export async function readFamily(statements: Statements, root: string): Promise<LoadedFamily> {
  const ofFamily = ledger.families.where({ family: root });
  const bare = <Row extends { family: string }>(rows: Row[]) => rows.map(({ family: _, ...row }) => row);
  // The version is read first: if a change comes in between, the first write finds it outdated.
  const [{ version, appliedVersion } = { version: 0, appliedVersion: 0 }] = await ledger.families.select(
    statements,
    ofFamily,
  );
  const content = {
    tables: bare(await ledger.tables.select(statements, ofFamily)),
    fields: bare(await ledger.fields.select(statements, ofFamily)),
    columns: bare(await ledger.columns.select(statements, ofFamily)),
  };
  return { family: new Family(root, version, content), isApplied: version === appliedVersion };
}

export function readViews(statements: Statements, root: string): Promise<StoredView[]> {
  return ledger.views.select(statements, ledger.views.where({ family: root }));
}

/** The family of each of these tables that the archive knows. */
export async function familiesOf(
  statements: Statements,
  tables: readonly string[],
): Promise<Map<string, string>> {
  const rows = await ledger.tables.select(statements, sql.oneOf(ledger.tables.column("name"), tables));
  return new Map(rows.map((row) => [row.name, row.family]));
}

export function isSameContent(a: Family, b: Family): boolean {
  return isDeepStrictEqual(a.content, b.content);
}

/** Records the next version as intent. From its commit on, writers that hold an older one cannot commit. */
export async function writeFamily(
  transaction: Transaction,
  next: Family,
  views: readonly StoredView[],
): Promise<void> {
  const { root: family, version, content } = next;
  const tagged = <Row>(rows: readonly Row[]) => rows.map((row) => ({ ...row, family }));
  await ledger.families.upsert(transaction, [{ family, version, appliedVersion: version - 1 }]);
  await ledger.tables.upsert(transaction, tagged(content.tables));
  await ledger.fields.upsert(transaction, tagged(content.fields));
  await ledger.columns.upsert(transaction, tagged(content.columns));
  await ledger.views.upsert(transaction, tagged(views));
}

/** The family's columns have changed since it was loaded. */
export class LayoutChanged extends Error {
  override readonly name = "LayoutChanged";
}

/** Comes last in a transaction that writes rows, since it holds a lock that all of the family's writers need. */
export async function confirmLayout(transaction: Transaction, { root, version }: Family): Promise<void> {
  const isCurrent = await ledger.families.update(
    transaction,
    { version },
    ledger.families.where({ family: root, version }),
  );
  if (!isCurrent) throw new LayoutChanged();
}
