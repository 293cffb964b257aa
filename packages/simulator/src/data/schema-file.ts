import { z } from "zod";
import { labelFor } from "../model/field.ts";
import { extensionModelSchema, type LoadedTable } from "./table-file.ts";

const columnSchema = z.object({
  type: z.string(),
  label: z.string().optional(),
  max_length: z.coerce.number().optional(),
  reference: z.string().optional(),
  reference_key: z.string().optional(),
  choices: z.array(z.coerce.string()).optional(),
  inactive: z.boolean().optional(),
});

/** Table definitions by name, each with its own columns only and no rows. */
export const schemaFileSchema = z.record(
  z.string(),
  z.object({
    label: z.string().optional(),
    extends: z.string().optional(),
    attributes: z.object({ extension_model: extensionModelSchema.optional() }).optional(),
    columns: z.record(z.string(), columnSchema),
  }),
);

function toField(column: z.infer<typeof columnSchema>) {
  return {
    type: column.type,
    label: column.label,
    maxLength: column.max_length,
    reference: column.reference,
    referenceKey: column.reference_key,
    choices: column.choices && Object.fromEntries(column.choices.map((value) => [value, labelFor(value)])),
    active: !column.inactive,
  };
}

export function tablesOfSchemaFile(
  file: z.infer<typeof schemaFileSchema>,
  generatedRows: number,
): LoadedTable[] {
  return Object.entries(file).map(([name, table]) => ({
    name,
    label: table.label,
    parent: table.extends,
    extensionModel: table.attributes?.extension_model,
    fields: Object.fromEntries(
      Object.entries(table.columns).map(([field, column]) => [field, toField(column)]),
    ),
    generatedRows,
  }));
}

/** Such files may leave out a parent. It then stands as a root with only the system fields. */
export function standInParent(name: string): LoadedTable {
  return { name, extensionModel: name === "cmdb" ? "partition" : undefined };
}
