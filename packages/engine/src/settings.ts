import { z } from "zod";
import { didYouMean } from "./did-you-mean.ts";
import { Problem } from "./problem.ts";

export interface SettingDefinition<Value = number | boolean> {
  section: "Ingestion" | "SchemaDrift";
  default: Value;
  /** The values allowed, in words. */
  range: string;
  description: string;
  schema: z.ZodType<Value>;
}

type Section = SettingDefinition["section"];

function whole(section: Section, value: number, [min, max]: [number, number], description: string) {
  const digits = z.string().trim().regex(/^\d+$/).transform(Number);
  const schema = z.union([z.number(), digits]).pipe(z.int().min(min).max(max));
  return { section, default: value, range: `a whole number from ${min} to ${max}`, description, schema };
}

function flag(section: Section, value: boolean, description: string) {
  const word = z.string().trim().pipe(z.stringbool());
  return {
    section,
    default: value,
    range: "true or false",
    description,
    schema: z.union([z.boolean(), word]),
  };
}

export const SETTING_DEFINITIONS = {
  MaxConcurrentMirrorTables: whole("Ingestion", 4, [1, 64], "Tables of one job that are copied at once."),
  GlobalApiConcurrency: whole("Ingestion", 8, [1, 256], "Requests that one job may have in flight."),
  KeysetPageSize: whole(
    "Ingestion",
    1000,
    [1, 10_000],
    "Rows asked for in one request. It shrinks while the instance cancels pages, and recovers.",
  ),
  PrefetchPageDepth: whole("Ingestion", 2, [1, 32], "Pages that a shard reads ahead of its writes."),
  TargetBatchSize: whole(
    "Ingestion",
    10_000,
    [1, 10_000],
    "The most rows in one bulk load. A load is also at most one page, and capped in bytes.",
  ),
  EnableSysIdRangeSharding: flag("Ingestion", true, "Read large tables as several ranges of sys_id at once."),
  ShardCount: whole("Ingestion", 4, [1, 32], "Ranges into which a large table is divided at first."),
  ShardRowCountThreshold: whole("Ingestion", 20_000, [0, 2_147_483_647], "The fewest rows that are sharded."),
  MaxConcurrentShardsPerTable: whole("Ingestion", 4, [1, 16], "Shards of one table that are read at once."),
  ProgressCheckIntervalPages: whole(
    "Ingestion",
    50,
    [0, 100_000],
    "Pages between two checks that a shard still gains rows. 0 turns the growth watch off.",
  ),
  MaxProgressChecksWithoutGrowth: whole(
    "Ingestion",
    5,
    [1, 1000],
    "Checks in a row without a new row, after which the copy of the table stops.",
  ),
  SysMetadataKeysetPageSize: whole("Ingestion", 1000, [1, 10_000], "Rows in one request for sys_metadata."),
  EnableRuntimeSchemaEvolution: flag(
    "SchemaDrift",
    true,
    "Add and fill columns for fields that appear during a copy. When off, such fields are reported.",
  ),
  DictionaryPollIntervalPages: whole(
    "SchemaDrift",
    50,
    [1, 100_000],
    "Pages between two reads of the dictionary.",
  ),
  SchemaMutationTimeoutSeconds: whole(
    "SchemaDrift",
    300,
    [1, 86_400],
    "How long a change to the archive's tables may wait or run.",
  ),
} satisfies Record<string, SettingDefinition>;

export type SettingKey = keyof typeof SETTING_DEFINITIONS;
export type Settings = { [Key in SettingKey]: (typeof SETTING_DEFINITIONS)[Key]["default"] };

export const SETTING_KEYS = Object.keys(SETTING_DEFINITIONS) as SettingKey[];
export const DEFAULT_SETTINGS = Object.fromEntries(
  SETTING_KEYS.map((key) => [key, SETTING_DEFINITIONS[key].default]),
) as Settings;

/** Checks settings as people write them: keys in any case, values as text. `origin` says where they stand. */
export function parseSettings(written: Record<string, unknown>, origin: string): Partial<Settings> {
  const entries = Object.entries(written).map(([typed, value]) => {
    const key = SETTING_KEYS.find((known) => known.toLowerCase() === typed.toLowerCase());
    if (!key) {
      const remedy =
        didYouMean(typed, SETTING_KEYS).trim() || "Remove it; docs/settings.md lists the settings.";
      throw new Problem("INVALID_SETTING", `There is no setting "${typed}" (${origin}).`, remedy);
    }
    const { schema, range } = SETTING_DEFINITIONS[key];
    const parsed = schema.safeParse(value);
    if (parsed.success) return [key, parsed.data];
    const message = `${key} cannot be ${JSON.stringify(value)} (${origin}).`;
    throw new Problem("INVALID_SETTING", message, `Set it to ${range}.`);
  });
  return Object.fromEntries(entries);
}
