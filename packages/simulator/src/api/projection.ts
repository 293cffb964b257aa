import { type Field, kindOf, type Value } from "../model/field.ts";
import type { Row } from "../model/run.ts";
import { forReader } from "../platform/amounts.ts";
import { type Column, findColumn } from "../query/column.ts";
import type { Access } from "./access.ts";
import { displayValue } from "./display.ts";
import type { Chunk } from "./replies.ts";

const IDENTITY_FIELDS = new Set(["sys_id", "sys_class_name"]);
const ENDINGS = { withTags: Buffer.from(',"sys_tags":""}'), plain: Buffer.from("}") };

/** A poll lists the same stored rows again and again, and they never change. */
const lastListed = new WeakMap<Row, { list: string; fields: unknown; json: string }>();

/** Turns rows into JSON as the request's parameters ask. */
export class Projection {
  readonly columns: Column[];
  readonly #displayMode: string;
  readonly #hasLinks: boolean;
  /** `sys_tags` is in rows, although no dictionary lists it. */
  readonly #hasTags: boolean;
  readonly #isPlainFullRow: boolean;
  /** Of a list of fields whose values are shown as they are stored. */
  readonly #plainList: string | undefined;

  constructor(
    private readonly access: Access,
    private readonly url: URL,
  ) {
    const { instance, table, rules } = access;
    const { searchParams } = url;
    const list = searchParams.get("sysparm_fields") || (rules.onlySysIdUnlessNamed ? "sys_id" : "");
    const named = list ? new Set(list.split(",").map((name) => name.trim())) : undefined;
    const own = [...table.fields.keys()].filter((name) => named?.has(name) ?? true);
    const walks = [...(named ?? [])].filter((path) => path.includes("."));
    this.columns = [...own, ...walks].flatMap((path) => findColumn(instance, table, path) ?? []);

    this.#displayMode = searchParams.get("sysparm_display_value")?.toLowerCase() ?? "false";
    this.#hasLinks =
      searchParams.get("sysparm_exclude_reference_link") !== "true" &&
      this.columns.some(({ field }) => this.#isLinked(field));
    this.#hasTags =
      (named?.has("sys_tags") ?? true) &&
      !table.sparse &&
      table.fields.has("sys_id") &&
      !table.fields.has("sys_tags");
    const isPlain =
      walks.length === 0 &&
      !this.#hasLinks &&
      access.conditions.currency === "USD" &&
      !["true", "all"].includes(this.#displayMode);
    this.#isPlainFullRow = isPlain && own.length === table.fields.size;
    this.#plainList = isPlain && list ? list : undefined;
  }

  isIdentityOnly(): boolean {
    return this.columns.every(({ path }) => IDENTITY_FIELDS.has(path));
  }

  render(row: Row): Chunk[] {
    const hidden = this.access.hiddenFieldsOf(row);
    const mayUseCache = this.#isPlainFullRow && hidden.length === 0 && row.table === this.access.table;
    const cached = mayUseCache ? row.cachedJson?.() : undefined;
    if (cached) return [...cached, this.#hasTags ? ENDINGS.withTags : ENDINGS.plain];

    const list = this.#plainList;
    if (!list || hidden.length > 0 || row.cachedJson) return [this.#toJson(row, hidden)];
    const { fields } = this.access.table;
    const last = lastListed.get(row);
    if (last?.list === list && last.fields === fields) return [last.json];
    const json = this.#toJson(row, hidden);
    lastListed.set(row, { list, fields, json });
    return [json];
  }

  #toJson(row: Row, hidden: readonly string[]): string {
    const record: Record<string, unknown> = {};
    for (const column of this.columns) {
      const value = hidden.includes(column.firstField) ? undefined : column.read(row);
      if (value !== undefined)
        record[column.path] = this.#shape(column.holderOf(row) ?? row, column.field, value);
    }
    if (this.#hasTags && !hidden.includes("sys_tags")) {
      record.sys_tags = this.#shape(row, { name: "sys_tags", type: "related_tags" }, "");
    }
    return JSON.stringify(record);
  }

  #isLinked(field: Field): boolean {
    const { documentIdsAsReferences } = this.access.conditions;
    return kindOf(field) === "reference" || (documentIdsAsReferences && field.type === "document_id");
  }

  #shape(row: Row, field: Field, stored: Value): unknown {
    const { currency } = this.access.conditions;
    const value =
      stored && currency !== "USD" && kindOf(field) === "money" ? forReader(stored, currency) : stored;
    const link = this.#hasLinks && value && this.#isLinked(field) ? this.#link(row, field, value) : undefined;
    if (this.#displayMode === "all")
      return { display_value: displayValue(this.access, row, field, value), link, value };
    if (this.#displayMode !== "true") return link ? { link, value } : value;
    const shown = displayValue(this.access, row, field, value);
    return link ? { display_value: shown, link } : shown;
  }

  #link(row: Row, { reference, referenceKey, dependent = "" }: Field, value: string): string {
    const target = `${referenceKey ? `?${referenceKey}=` : "/"}${encodeURIComponent(value.toWellFormed())}`;
    return `${this.url.origin}/api/now/table/${reference ?? row.values[dependent] ?? ""}${target}`;
  }
}
