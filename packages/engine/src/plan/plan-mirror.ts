import type { WorkContext } from "../copy/context.ts";
import type { PlannedTable } from "../copy/reports.ts";
import { indexReferences } from "../integrity/reference-indexes.ts";
import { saveLenders } from "../labels/lenders.ts";
import { ATTACHMENT_TABLE } from "../scope/related-tables.ts";
import type { Selection } from "../scope/scope.ts";
import { isOfFiles } from "../scope/scope.ts";
import { readCatalog } from "../servicenow/catalog.ts";
import { InstanceSchema } from "../servicenow/schema.ts";
import { TableReader } from "../servicenow/table-reader.ts";
import { sideBySide, together } from "../side-by-side.ts";
import { quantity } from "../wording.ts";
import { draftPlan } from "./draft-plan.ts";
import { endEmptyTables } from "./empty-tables.ts";
import { prepareTables } from "./prepare-tables.ts";

const INDEXED_AT_ONCE = 20;

/** Checks the selection, lays out the archive for it, and counts its rows. That is all that an empty table takes. */
export async function planMirror(context: WorkContext, selection: Selection): Promise<PlannedTable[]> {
  const { archive, client, log, signal } = context;
  const caller = { phase: "metadata", signal } as const;
  const catalog = await readCatalog(client, caller);
  const message = `The instance has ${quantity(catalog.tables.all.length, "table")}.`;
  log({ level: "info", phase: "metadata", message });
  const schema = new InstanceSchema(client, catalog, caller);
  const planned = await draftPlan(schema, selection, log);

  await archive.bind(client.url);
  await archive.syncClock();
  const start = { startedAtMs: archive.timeMs(), watermarkMs: client.instanceNowMs() };
  const tables = planned.filter((table) => !isOfFiles(table.scope)).map(({ name }) => name);
  const unindexed: string[] = [];
  // The one keeps the archive busy, and the other the instance.
  const [families, counted] = await together(signal, [
    async (signal) => {
      const families = await prepareTables({ ...context, signal }, catalog, tables, schema);
      while (unindexed.length > 0)
        await indexReferences({ ...context, signal }, unindexed.splice(0, INDEXED_AT_ONCE), families);
      return families;
    },
    // The copy does not wait for indexes of empty tables. A later step builds those that are left.
    (signal) =>
      countTables({ ...context, signal }, planned, (empty) => unindexed.push(empty)).finally(() =>
        unindexed.splice(0),
      ),
  ]);
  await saveLenders(archive, schema);

  const ended = await endEmptyTables(
    context,
    counted.filter((table) => table.isEmpty),
    families,
    start,
  );
  return counted.map(({ isEmpty: _, ...table }) => ({ ...table, ended: ended.get(table.name) }));
}

function countTables(
  { client, settings, signal }: WorkContext,
  planned: readonly PlannedTable[],
  onEmpty: (table: string) => void,
): Promise<(PlannedTable & { isEmpty?: boolean })[]> {
  const readerOf = ({ name, scope }: PlannedTable) =>
    new TableReader(client, name, { phase: "metadata", table: name, signal }, scope);
  const attachments = planned.find(({ name }) => name === ATTACHMENT_TABLE);
  return sideBySide(planned, settings.GlobalApiConcurrency, async (table) => {
    if (!table.scope.related) {
      const { rows, isEmpty } = await readerOf(table).countAndTry([]);
      // A class may share its storage with millions of rows.
      if (isEmpty && table.lineage.length === 1) onEmpty(table.name);
      return { ...table, rowsCounted: rows, isEmpty };
    }
    if (!isOfFiles(table.scope) || !attachments) return table;
    if (attachments.rowsCounted === 0) return { ...table, rowsCounted: 0, bytesCounted: 0 };
    const [files] = (await readerOf(attachments).stats([], { sum: ["size_bytes"] })) ?? [];
    const bytes = Math.round(Number(files?.sum.size_bytes));
    return {
      ...table,
      rowsCounted: files?.count ?? attachments.rowsCounted,
      bytesCounted: bytes >= 0 ? bytes : null,
    };
  });
}
