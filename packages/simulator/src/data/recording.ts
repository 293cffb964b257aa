import { z } from "zod";
import { type FieldDefinitions, SYSTEM_FIELDS } from "../model/field.ts";
import type { LoadedTable } from "./table-file.ts";

const recordedValue = z.union([
  z.string().nullable(),
  z.object({ value: z.string().nullable() }).transform(({ value }) => value),
]);
const recordedRows = z.array(z.record(z.string(), recordedValue));

/** A Table API answer, or just its `result`. */
export const recordingSchema = z.preprocess(
  (file) => (file && typeof file === "object" && "result" in file ? file.result : file),
  recordedRows,
);

export interface Recording {
  rows: z.infer<typeof recordedRows>;
  dictionary?: z.infer<typeof recordedRows>;
}

function fieldsOfDictionary(dictionary: Recording["rows"]): FieldDefinitions {
  const fields: FieldDefinitions = {};
  for (const entry of dictionary) {
    if (!entry.element) continue;
    fields[entry.element] = {
      type: entry.internal_type || "string",
      label: entry.column_label || undefined,
      maxLength: Number(entry.max_length) || undefined,
      reference: entry.reference || undefined,
      referenceKey: entry.reference_key || undefined,
      active: entry.active !== "false",
    };
  }
  return fields;
}

/** Without a dictionary, the table has the system fields, and a string field for each other recorded key. */
export function tableOfRecording(name: string, { rows, dictionary }: Recording): LoadedTable {
  const fields = dictionary ? fieldsOfDictionary(dictionary) : { ...SYSTEM_FIELDS };
  for (const key of new Set(rows.flatMap(Object.keys))) {
    fields[key] ??= SYSTEM_FIELDS[key] ?? { type: "string", inDictionary: !dictionary && key !== "sys_tags" };
  }
  return { name, fields, rows, systemFields: false, sparse: true };
}
