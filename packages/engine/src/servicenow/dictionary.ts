import { hasCode } from "../problem.ts";
import type { Caller, InstanceClient } from "./client.ts";
import { splitForUrl } from "./query.ts";
import { type Listing, listAll } from "./scan.ts";
import { rawText } from "./source-row.ts";
import { TableReader } from "./table-reader.ts";

export interface DictionaryField {
  /** The table that declares it. Subclasses inherit it, and some repeat it. */
  table: string;
  name: string;
  internalType: string;
  label: string;
  isActive: boolean;
  reference: string | null;
  referenceKey: string | null;
}

export interface Dictionary {
  /** The tables that were asked about. */
  tables: readonly string[];
  fields: DictionaryField[];
  /** Whether the instance returned every entry that it counts. Only then is a missing field a removed one. */
  isWhole: boolean;
  /** Counted, and withheld whole or in part. */
  hiddenEntries: number;
}

const COLUMNS = ["name", "element", "internal_type", "column_label", "active", "reference", "reference_key"];

export async function readDictionary(
  client: InstanceClient,
  tables: readonly string[],
  caller: Caller,
): Promise<Dictionary> {
  const listings = await listEntries(new TableReader(client, "sys_dictionary", caller), tables);
  const wanted = new Set(tables);
  const rows = listings.flatMap((listing) => listing.rows);
  // A withheld type is not a change to text, nor a withheld name a removal.
  const usable = rows.filter((row) => "name" in row && "element" in row && "internal_type" in row);
  const fields = usable
    .map((row) => ({
      table: rawText(row.name),
      name: rawText(row.element),
      internalType: rawText(row.internal_type),
      label: rawText(row.column_label) || rawText(row.element),
      isActive: rawText(row.active) !== "false",
      reference: rawText(row.reference) || null,
      referenceKey: rawText(row.reference_key) || null,
    }))
    // The entry without an element stands for the table itself.
    .filter((field) => field.name !== "" && wanted.has(field.table));
  const hiddenEntries = listings.reduce(
    (sum, it) => sum + (it.missingRows ?? 0),
    rows.length - usable.length,
  );
  const isWhole = hiddenEntries === 0 && listings.every((listing) => listing.missingRows !== null);
  return { tables, fields, isWhole, hiddenEntries };
}

async function listEntries(reader: TableReader, tables: readonly string[]): Promise<Listing[]> {
  try {
    const listings = [];
    for (const values of splitForUrl(tables)) {
      listings.push(await listAll(reader, [{ field: "name", operator: "IN", values }], COLUMNS));
    }
    return listings;
  } catch (error) {
    if (!hasCode(error, "ACCESS_DENIED")) throw error;
    return [await listAll(reader, [], COLUMNS)];
  }
}
