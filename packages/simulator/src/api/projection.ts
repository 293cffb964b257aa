import { type Field, kindOf, type Value } from "../model/field.ts";
import type { Row } from "../model/run.ts";
import { type Column, findColumn } from "../query/column.ts";
import type { Access } from "./access.ts";
import { displayValue } from "./display.ts";
import type { Chunk } from "./replies.ts";

const IDENTITY_FIELDS = new Set(["sys_id", "sys_class_name"]);

/** Turns rows into JSON as the request's parameters ask. */
export class Projection {
  readonly columns: Column[];
  readonly #displayMode: string;
  readonly #hasLinks: boolean;
  /** `sys_tags` is in rows, although no dictionary lists it. */
  readonly #hasTags: boolean;
  readonly #isPlainFullRow: boolean;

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
      this.columns.some(({ field }) => kindOf(field) === "reference");
    this.#hasTags =
      (named?.has("sys_tags") ?? true) &&
      !table.sparse &&
      table.fields.has("sys_id") &&
      !table.fields.has("sys_tags");
    this.#isPlainFullRow =
      own.length === table.fields.size &&
      walks.length === 0 &&
      !this.#hasLinks &&
      !["true", "all"].includes(this.#displayMode);
  }

  isIdentityOnly(): boolean {
    return this.columns.every(({ path }) => IDENTITY_FIELDS.has(path));
  }

  render(row: Row): Chunk[] {
    const hidden = this.access.hiddenFieldsOf(row);
    const mayUseCache = this.#isPlainFullRow && hidden.length === 0 && row.table === this.access.table;
    const cached = mayUseCache ? row.cachedJson?.() : undefined;
    if (cached) return ["{", cached, this.#hasTags ? ',"sys_tags":""}' : "}"];

    const record: Record<string, unknown> = {};
    for (const { path, firstField, field, read } of this.columns) {
      const value = hidden.includes(firstField) ? undefined : read(row);
      if (value !== undefined) record[path] = this.#shape(field, value);
    }
    if (this.#hasTags && !hidden.includes("sys_tags")) {
      record.sys_tags = this.#shape({ name: "sys_tags", type: "related_tags" }, "");
    }
    return [JSON.stringify(record)];
  }

  #shape(field: Field, value: Value): unknown {
    const link =
      this.#hasLinks && value && kindOf(field) === "reference" ? this.#link(field, value) : undefined;
    if (this.#displayMode === "all")
      return { display_value: displayValue(this.access, field, value), link, value };
    if (this.#displayMode !== "true") return link ? { link, value } : value;
    const shown = displayValue(this.access, field, value);
    return link ? { display_value: shown, link } : shown;
  }

  #link({ reference = "", referenceKey }: Field, value: string): string {
    const target = `${referenceKey ? `?${referenceKey}=` : "/"}${encodeURIComponent(Buffer.from(value).toString())}`;
    return `${this.url.origin}/api/now/table/${reference}${target}`;
  }
}
