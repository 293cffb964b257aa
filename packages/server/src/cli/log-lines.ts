import { stripVTControlCharacters } from "node:util";

/** What a line of the process's log and an entry of a job's log have in common. */
export interface LogRecord {
  time: string;
  level: string;
  message: string;
  [tag: string]: unknown;
}

const TAGS = ["phase", "table", "shard", "node", "worker", "job"];

export function parseLogLine(jsonLine: string): LogRecord {
  const { msg, err, ...record } = JSON.parse(jsonLine);
  return { ...record, message: [msg, err?.stack].filter(Boolean).join("\n") };
}

export function formatLogRecord(record: LogRecord): string {
  const tags = TAGS.filter((tag) => (record[tag] ?? null) !== null).map((tag) => `${tag}=${record[tag]}`);
  const text = `${record.time} ${record.level.toUpperCase().padEnd(5)} ${record.message}`;
  return stripVTControlCharacters(tags.length > 0 ? `${text} [${tags.join(" ")}]` : text);
}
