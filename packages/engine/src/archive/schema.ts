import type { SchemaEditor } from "@firn/dialects";
import type { WorkContext } from "../copy/context.ts";
import { Problem } from "../problem.ts";
import { applyFamily, PartTooWide } from "./apply-family.ts";
import { Family } from "./family.ts";
import { describeDrift } from "./family-changes.ts";
import { familiesOf, isSameContent, readFamily, readViews, writeFamily } from "./family-store.ts";
import { withColumns, withPartSplit } from "./packing.ts";
import { planViews, type StoredView } from "./views.ts";

type SchemaContext = Pick<WorkContext, "archive" | "settings" | "log">;
export type FamilyChange = (family: Family) => Family;

/** The family of a table, ready to be written to; nothing if the archive does not mirror that table. */
export async function loadFamily(context: SchemaContext, table: string): Promise<Family | undefined> {
  const { database } = context.archive;
  const root = (await familiesOf(database, [table])).get(table);
  if (root === undefined) return undefined;
  const family = await reloadFamily(context, root);
  return family.hierarchy.find(table)?.isMirrored ? family : undefined;
}

/** Waits for a change that is under way, or finishes one that was cut off. */
export async function reloadFamily(context: SchemaContext, root: string): Promise<Family> {
  const { family, isApplied } = await readFamily(context.archive.database, root);
  return isApplied ? family : changeFamily(context, root, (same) => same);
}

/** Like `changeFamily`, but takes no lock when the change makes no difference to the family at hand. */
export async function evolveFamily(
  context: SchemaContext,
  family: Family,
  change: FamilyChange,
): Promise<Family> {
  return isSameContent(family, change(family)) ? family : changeFamily(context, family.root, change);
}

/** Changes a family's description, then its tables and views, under a lock that holds across workers. */
export function changeFamily(context: SchemaContext, root: string, change: FamilyChange): Promise<Family> {
  const { database } = context.archive;
  const timeoutMs = context.settings.SchemaMutationTimeoutSeconds * 1000;
  return database.editSchema(`family:${root}`, timeoutMs, async (editor) => {
    const { family: stored, isApplied } = await readFamily(editor, root);
    // A change that was cut off is finished first, so that no column is moved twice at once.
    const family = isApplied ? stored : await applyFitting(context, editor, stored);
    const changed = withColumns(change(family), database.limits);
    if (isSameContent(family, changed)) return isApplied ? applyFitting(context, editor, family) : family;
    const next = await applyFitting(context, editor, await record(context, editor, changed));
    for (const message of describeDrift(family, next))
      context.log({ level: "info", phase: "schema", table: root, message });
    return next;
  });
}

/** Splits a part in which a row did not fit. Null if that cannot help. */
export async function refitFamily(
  context: SchemaContext,
  family: Family,
  error: PartTooWide,
): Promise<Family | null> {
  if (!withPartSplit(family, error.storage, error.part, 0)) return null;
  // Another shard may have met the same error, and been first.
  return changeFamily(context, family.root, (latest) =>
    latest.version === family.version ? (split(context, latest, error) ?? latest) : latest,
  );
}

function split(
  { archive, log }: SchemaContext,
  family: Family,
  { storage, part }: PartTooWide,
): Family | null {
  const message = `${archive.database.product} found a row of ${storage} too large; half of its columns move to a companion table.`;
  log({ level: "info", phase: "schema", table: storage, message });
  return withPartSplit(family, storage, part, archive.timeMs());
}

async function applyFitting(context: SchemaContext, editor: SchemaEditor, family: Family): Promise<Family> {
  try {
    await applyFamily(editor, family, context.archive.database.limits);
    return family;
  } catch (error) {
    if (!(error instanceof PartTooWide)) throw error;
    const narrower = split(context, family, error);
    if (!narrower) throw error.cause;
    return applyFitting(context, editor, await record(context, editor, narrower));
  }
}

async function record({ archive }: SchemaContext, editor: SchemaEditor, changed: Family): Promise<Family> {
  const next = new Family(changed.root, changed.version + 1, changed.content);
  const storedViews = await readViews(editor, next.root);
  const views = planViews(next, storedViews, archive.database.limits);
  await refuseTakenNames(editor, views, storedViews);
  await editor.transaction((transaction) => writeFamily(transaction, next, views));
  return next;
}

async function refuseTakenNames(
  editor: SchemaEditor,
  views: StoredView[],
  ours: StoredView[],
): Promise<void> {
  const ourNames = new Set(ours.map((view) => view.name));
  const [taken] = await editor.findRelations(
    views.map((view) => view.name).filter((name) => !ourNames.has(name)),
  );
  if (!taken) return;
  throw new Problem(
    "ARCHIVE_NAME_TAKEN",
    `The archive has a ${taken.type} named "${taken.name}" that Firn did not create, and so will not touch.`,
    "Rename it, or mirror into another database or schema.",
  );
}
