// The usual way of mirroring a table, as the baseline: one cursor, pages of 500 read two ahead, and
// transactions that DELETE and INSERT 50 rows. It shares no code with Firn.
import { Readable } from "node:stream";
import type { Field } from "@firn/simulator";
import pg from "pg";

export interface Source {
  url: string;
  user: string;
  password: string;
}

type Row = Record<string, string>;

const PAGE_ROWS = 500;
const PREFETCH_PAGES = 2;
const BATCH_ROWS = 50;

const same = (raw: string) => raw;
const COLUMNS: Record<string, [type: string, convert: typeof same]> = {
  GUID: ['text COLLATE "C"', same],
  reference: ['text COLLATE "C"', same],
  integer: ["numeric", same],
  longint: ["numeric", same],
  decimal: ["numeric", same],
  currency: ["numeric", same],
  boolean: ["boolean", same],
  glide_date_time: ["timestamptz", same],
  glide_date: ["date", same],
  glide_duration: ["bigint", (raw) => String(Date.parse(`${raw.replace(" ", "T")}Z`) / 1000)],
};

async function* pages({ url, user, password }: Source, table: string): AsyncGenerator<Row[]> {
  const headers = { authorization: `Basic ${btoa(`${user}:${password}`)}`, accept: "application/json" };
  for (let after = ""; ; ) {
    const parameters = new URLSearchParams({
      sysparm_query: `${after}ORDERBYsys_id`,
      sysparm_limit: String(PAGE_ROWS),
      sysparm_no_count: "true",
      sysparm_exclude_reference_link: "true",
    });
    const response = await fetch(`${url}/api/now/v2/table/${table}?${parameters}`, { headers });
    const { result } = (await response.json()) as { result: Row[] };
    if (result.length === 0) return;
    yield result;
    after = `sys_id>${result.at(-1)?.sys_id}^`;
  }
}

export async function copyByRecipe(
  source: Source,
  table: string,
  fields: Field[],
  archiveUrl: string,
): Promise<void> {
  const columns = fields.map(({ name, type }) => {
    const [sqlType, convert] = COLUMNS[type] ?? ["text", same];
    return { name, sqlType, convert };
  });
  const client = new pg.Client(archiveUrl);
  await client.connect();
  await client.query("SET TimeZone = 'UTC'");
  await client.query(
    `CREATE TABLE ${table} (${columns.map((it) => `${it.name} ${it.sqlType}`)}, PRIMARY KEY (sys_id))`,
  );
  await client.query("CREATE TABLE checkpoint AS SELECT '' AS last_id");

  for await (const page of Readable.from(pages(source, table), { highWaterMark: PREFETCH_PAGES })) {
    for (let start = 0; start < page.length; start += BATCH_ROWS) {
      const batch: Row[] = page.slice(start, start + BATCH_ROWS);
      const tuples = batch.map(
        (_, row) => `(${columns.map((_, column) => `$${row * columns.length + column + 1}`)})`,
      );
      const values = batch.flatMap((row) =>
        columns.map(({ name, convert }) => (row[name] ? convert(row[name]) : null)),
      );
      await client.query("BEGIN");
      await client.query(`DELETE FROM ${table} WHERE sys_id = ANY($1)`, [batch.map((row) => row.sys_id)]);
      await client.query(`INSERT INTO ${table} VALUES ${tuples}`, values);
      await client.query("COMMIT");
    }
    await client.query("UPDATE checkpoint SET last_id = $1", [page.at(-1).sys_id]);
  }
  await client.end();
}
