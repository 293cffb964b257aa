import type { ColumnKind } from "@firn/dialects";

/** How a field's raw text is read, and the kind of column that it goes into. */
export const COLUMN_KINDS = {
  id: "key",
  text: "text",
  integer: "integer",
  decimal: "decimal",
  boolean: "boolean",
  datetime: "timestamp",
  date: "date",
  time: "time",
  duration: "bigint",
} as const satisfies Record<string, ColumnKind>;

export type ValueType = keyof typeof COLUMN_KINDS;

/** Types whose raw form is not known for sure, such as `currency2` or `integer_date`, stay text, which loses nothing. */
const INTERNAL_TYPES: Record<Exclude<ValueType, "text">, string[]> = {
  id: ["guid", "reference", "document_id", "domain_id"],
  integer: [
    "integer",
    "int",
    "longint",
    "long",
    "auto_increment",
    "order_index",
    "day_of_week",
    "week_of_month",
    "month_of_year",
    "repeat_count",
    "schedule_interval_count",
    "nl_task_int1",
  ],
  decimal: ["decimal", "float", "currency", "price", "percent_complete"],
  boolean: ["boolean"],
  datetime: ["glide_date_time", "due_date", "datetime", "calendar_date_time", "insert_timestamp"],
  date: ["glide_date", "date"],
  time: ["glide_time", "glide_utc_time", "time"],
  duration: ["glide_duration", "timer"],
};

const VALUE_TYPES = new Map(
  Object.entries(INTERNAL_TYPES).flatMap(([type, names]) => names.map((name) => [name, type as ValueType])),
);

export function valueTypeOf(internalType: string): ValueType {
  return VALUE_TYPES.get(internalType.toLowerCase()) ?? "text";
}

/** Only forms that read back as they were written: `007` is a code, not a number. */
const TELLING_FORMS: [ValueType, RegExp][] = [
  ["boolean", /^(true|false)$/],
  ["integer", /^(0|-?[1-9]\d{0,17})$/],
  ["decimal", /^-?(0|[1-9]\d{0,17})(\.\d{0,9}[1-9])?$/],
  ["datetime", /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/],
  ["date", /^\d{4}-\d\d-\d\d$/],
];

export function hasTellingForm(valueType: ValueType, raw: string): boolean {
  return TELLING_FORMS.find(([type]) => type === valueType)?.[1].test(raw) ?? true;
}

/** The type of a field that the dictionary does not show, judged by some of its values. */
export function inferValueType(samples: readonly string[]): ValueType {
  const values = samples.filter((value) => value !== "");
  if (values.length === 0) return "text";
  return TELLING_FORMS.find(([, form]) => values.every((value) => form.test(value)))?.[0] ?? "text";
}
