import { filePath } from "../../attachments/download-file.ts";
import { type ClassPage, classPages, pathUpTo } from "../../changes/class-pages.ts";
import { LISTING_START, listingPages } from "../../changes/listing.ts";
import { findPresence, type Presence } from "../../changes/presence.ts";
import {
  CREATED_FIELD,
  MOD_COUNT_FIELD,
  UPDATED_FIELD,
  type Version,
  versionOf,
} from "../../changes/version.ts";
import { groupBy } from "../../collections.ts";
import { hasCode, Problem } from "../../problem.ts";
import { ATTACHMENT_TABLE, JOURNAL_TABLE, RELATED_LINKS } from "../../scope/related-tables.ts";
import { WHOLE_TABLE } from "../../scope/scope.ts";
import { readCatalog } from "../../servicenow/catalog.ts";
import { among, type Condition, equals, isListItem, isLiteral } from "../../servicenow/query.ts";
import { unlessAbsent, unlessDenied } from "../../servicenow/refusals.ts";
import { InstanceSchema } from "../../servicenow/schema.ts";
import { CLASS_FIELD, classOf, idOf, rawText, type SourceRow } from "../../servicenow/source-row.ts";
import { TableReader } from "../../servicenow/table-reader.ts";
import { WindowReader } from "../../servicenow/window-reader.ts";
import { mapAll } from "../../side-by-side.ts";
import { callerOf, type InstanceContext } from "../context.ts";
import type { FileInfo, Note, Values } from "../messages.ts";

const VERSION_FIELDS = ["sys_id", CLASS_FIELD, UPDATED_FIELD, CREATED_FIELD, MOD_COUNT_FIELD];
export const LISTING_PAGE_SIZE = 5000;

/** The notes or files of some records, oldest first. */
export interface Parts<Part> {
  byRecord: Map<string, Part[]>;
  /** Counted and withheld. Infinite where nothing can be told. */
  hidden: number;
}

/** Whether a download failed for a reason that may be that one file's. */
export function isFileFault(error: unknown): error is Problem {
  return hasCode(
    error,
    "NOT_FOUND",
    "ACCESS_DENIED",
    "REQUEST_REJECTED",
    "INSTANCE_ERROR",
    "INSTANCE_TIMED_OUT",
    "INSTANCE_UNAVAILABLE",
    "INSTANCE_REDIRECTED",
  );
}

export function listedVersion(row: SourceRow): Version {
  return versionOf(row, UPDATED_FIELD in row ? UPDATED_FIELD : CREATED_FIELD);
}

export function relatedTablesOf({
  journalFields,
  attachments,
}: {
  journalFields: readonly string[];
  attachments: boolean;
}): string[] {
  return [...(journalFields.length > 0 ? [JOURNAL_TABLE] : []), ...(attachments ? [ATTACHMENT_TABLE] : [])];
}

export function toValues(row: SourceRow): Values {
  const values: Values = {};
  for (const name in row) values[name] = rawText(row[name]);
  return values;
}

/** One instance's records, with their notes and files. */
export class InstanceRecords {
  private constructor(
    readonly context: InstanceContext,
    readonly schema: InstanceSchema,
  ) {}

  static async open(context: InstanceContext): Promise<InstanceRecords> {
    const caller = callerOf(context);
    const catalog = await readCatalog(context.client, caller);
    return new InstanceRecords(context, new InstanceSchema(context.client, catalog, caller));
  }

  get tables() {
    return this.schema.catalog.tables;
  }

  rootOf(table: string): string {
    return this.schema.lineageOf(table)[0] ?? table;
  }

  /** With its ancestors, since other tables may name a record by any of them. */
  relativesOf(table: string): string[] {
    return this.tables.find(table) ? this.tables.relativeNames(table) : [table];
  }

  reader(table: string, filter: string | null = null): TableReader {
    return new TableReader(this.context.client, table, callerOf(this.context, table), {
      ...WHOLE_TABLE,
      filter,
    });
  }

  versionWindows(table: string, filter: string | null = null, pageSize = LISTING_PAGE_SIZE): WindowReader {
    return new WindowReader(this.reader(table, filter), {
      pageSize,
      fields: VERSION_FIELDS,
      rereadsShortWindows: true,
    });
  }

  /** Listed records whole, each from its own class. */
  async fetch(table: string, filter: string | null, listed: readonly SourceRow[]): Promise<ClassPage[]> {
    const { schema } = this;
    const classes = {
      table,
      pathUp: (className: string) => pathUpTo(table, schema.lineageOf(className)),
      windowsOf: (via: string) =>
        new WindowReader(this.reader(via, filter), {
          pageSize: LISTING_PAGE_SIZE,
          declaredFields: schema.entriesOf(via).map(({ name }) => name),
        }),
    };
    const byId = new Map(listed.map((row) => [idOf(row), row]));
    const pages: ClassPage[] = [];
    const lists = [...groupBy(byId.values(), classOf).values()].flatMap((rows) =>
      this.reader(table, filter).splitForQuery(rows.map(idOf)),
    );
    await mapAll(lists, async (ids) => {
      const rows = ids.map((id) => byId.get(id) as SourceRow);
      for await (const page of classPages(classes, rows)) pages.push(page);
    });
    return pages;
  }

  /** Asks the family's root if it may, so that a record of another class is not taken for a deleted one. */
  async presence(table: string, ids: readonly string[]): Promise<Presence> {
    const ask = (name: string) => findPresence(this.reader(name), ids, VERSION_FIELDS.slice(1));
    const root = this.rootOf(table);
    const found = root === table ? null : await unlessDenied(ask(root));
    return found?.unknownIds.length === 0 ? found : ask(table);
  }

  notesOf(table: string, ids: readonly string[]): Promise<Parts<Note>> {
    return this.partsOf(JOURNAL_TABLE, table, ids, ["element", "value"]);
  }

  filesOf(table: string, ids: readonly string[]): Promise<Parts<FileInfo>> {
    return this.partsOf(ATTACHMENT_TABLE, table, ids, ["file_name", "size_bytes"]);
  }

  /** `consume` may be called again. Its bytes end in an error unless they are the file's. */
  download<T>(
    file: FileInfo,
    consume: (bytes: AsyncIterable<Buffer>) => Promise<T>,
    signal = this.context.signal,
  ): Promise<T> {
    const subject = `the attachment ${file.sys_id}`;
    async function* checked(chunks: AsyncIterable<Buffer>) {
      let sizeBytes = 0;
      for await (const chunk of chunks) {
        sizeBytes += chunk.length;
        if (sizeBytes > Number(file.size_bytes)) break;
        yield chunk;
      }
      if (sizeBytes === Number(file.size_bytes)) return;
      const message = `The instance did not send the ${file.size_bytes} bytes that it lists for ${subject}.`;
      throw new Problem("INSTANCE_ERROR", message, "Check that it opens on the instance.");
    }
    const request = {
      path: filePath(file.sys_id),
      subject,
      attemptsOn: { INSTANCE_ERROR: 3, INSTANCE_TIMED_OUT: 3 },
    };
    return this.context.client.download(request, { ...callerOf(this.context), signal }, ({ chunks }) =>
      consume(checked(chunks)),
    );
  }

  private async partsOf<Part>(related: string, table: string, ids: readonly string[], needed: string[]) {
    const { tableField = "", idField: field = "" } = RELATED_LINKS.get(related) as {
      tableField: string;
      idField: string;
    };
    const windows = () =>
      new WindowReader(this.reader(related), { pageSize: 1000, rereadsShortWindows: true });
    const rows = new Map<string, Values>();
    let hidden = 0;
    const list = async (condition: Condition) => {
      for await (const page of listingPages(windows(), [condition], LISTING_START)) {
        const whole = page.rows.filter((row) => [field, ...needed].every((name) => name in row));
        hidden += page.withheldRows + page.broken.length + page.rows.length - whole.length;
        for (const row of whole) rows.set(idOf(row), toValues(row));
      }
      return true;
    };
    const conditions = [
      ...this.reader(related)
        .splitForQuery(ids.filter(isListItem))
        .map((values) => among(field, values)),
      ...ids.filter((id) => !isListItem(id) && isLiteral(id)).map((id) => equals(field, id)),
    ];
    const answers = await mapAll(conditions, (condition) => unlessAbsent(list(condition)));
    if (answers.includes(null)) hidden = Number.POSITIVE_INFINITY;

    const owners = new Set(this.relativesOf(this.rootOf(table)));
    const ageOf = (row: Values) => `${row[CREATED_FIELD]} ${row.sys_id}`;
    const own = [...rows.values()]
      .filter((row) => owners.has(row[tableField] ?? table))
      .sort((a, b) => (ageOf(a) < ageOf(b) ? -1 : 1));
    return { byRecord: groupBy(own, (row) => row[field] ?? "") as Map<string, Part[]>, hidden };
  }
}
