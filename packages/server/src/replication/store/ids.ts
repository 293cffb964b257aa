import type { Span } from "@firn/engine";
import { Prisma } from "../../state/models.ts";
import type { Transaction } from "../../state/sql.ts";

const IDS_AT_ONCE = 5000;

/** One parameter, however many texts. */
export function textArray(texts: readonly string[]): Prisma.Sql {
  return Prisma.sql`ARRAY(SELECT json_array_elements_text(${JSON.stringify(texts)}::text::json))`;
}

const OWNER_COLUMNS = { SentRecord: "subscriberId", RecordLink: "setId" } as const;

export type RecordModel = keyof typeof OWNER_COLUMNS;
export const RECORD_MODELS = Object.keys(OWNER_COLUMNS) as RecordModel[];

/** The primary key of a table that has a row for each record. */
export const recordKeyOf = (model: RecordModel) => [OWNER_COLUMNS[model], "family", "sysId"];

/**
 * Each id takes one step into the primary key. Asked for by equality, a table that has outgrown its statistics is read
 * whole. The rows come as one text, which Prisma passes on much faster.
 */
export async function findRecords<Row>(
  db: Transaction,
  model: RecordModel,
  { ownerId, family }: { ownerId: string; family: string },
  sysIds: readonly string[],
): Promise<Row[]> {
  if (sysIds.length === 0) return [];
  const key = Prisma.raw(
    recordKeyOf(model)
      .map((name) => `"${name}"`)
      .join(),
  );
  const wantedKey = Prisma.sql`(${ownerId}::text, ${family}::text, wanted)`;
  const [{ json }] = await db.$queryRaw<[{ json: string }]>`
    SELECT coalesce(json_agg(found), '[]')::text AS json
    FROM unnest(${textArray([...new Set(sysIds)])}) AS wanted, LATERAL (
      SELECT * FROM ${Prisma.raw(`firn."${model}"`)} WHERE (${key}) >= ${wantedKey} ORDER BY ${key} LIMIT 1) found
    WHERE (${key}) = ${wantedKey}`;
  return JSON.parse(json);
}

/** By the database's own order, which need not be an instance's: spans that join still cover every id once. */
export async function* idsInSpan(
  db: Transaction,
  column: Prisma.Sql,
  from: Prisma.Sql,
  span: Span,
): AsyncGenerator<string[]> {
  const upTo = span.upTo === null ? Prisma.empty : Prisma.sql`AND ${column} <= ${span.upTo}`;
  for (let after: string | undefined = span.after ?? ""; after !== undefined; ) {
    const rows: { id: string }[] = await db.$queryRaw`
      SELECT ${column} AS id FROM ${from} AND ${column} > ${after} ${upTo} ORDER BY ${column} LIMIT ${IDS_AT_ONCE}`;
    yield rows.map(({ id }) => id);
    after = rows[IDS_AT_ONCE - 1]?.id;
  }
}
