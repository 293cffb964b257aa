import type { ColumnKind, Rows } from "./contract.ts";

const NEWLINE = 10;
const HAS_SPECIAL = /[\\\t\n\r]/;
const SPECIAL = new RegExp(HAS_SPECIAL, "g");
const ESCAPES: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };
/** Cells of the other kinds have been checked for their form, which has no special character. */
const FREE_TEXT: readonly ColumnKind[] = ["key", "name", "text"];

export interface TabSeparated {
  bytes: Buffer;
  longestRowBytes: number;
}

/** Rows in the text format that PostgreSQL's COPY and MySQL's LOAD DATA share. This is the hot path. */
export function encodeTabSeparated({ columns, rows }: Rows): TabSeparated {
  const isBoolean = columns.map(({ kind }) => kind === "boolean");
  const isFreeText = columns.map(({ kind }) => FREE_TEXT.includes(kind));
  const fields = columns.map(() => "");
  let buffer: Buffer = Buffer.allocUnsafe(rows.length * columns.length * 24);
  let end = 0;
  let longestRowBytes = 0;

  for (const row of rows) {
    for (let index = 0; index < row.length; index++) {
      const cell = row[index] as string | null;
      if (cell === null) fields[index] = "\\N";
      else if (isBoolean[index]) fields[index] = cell === "true" ? "1" : "0";
      else fields[index] = isFreeText[index] && HAS_SPECIAL.test(cell) ? escaped(cell) : cell;
    }
    const line = fields.join("\t");
    // A UTF-16 unit takes at most three bytes.
    const mostBytes = line.length * 3 + 1;
    if (end + mostBytes > buffer.length) buffer = grown(buffer, end, mostBytes);
    const rowBytes = buffer.write(line, end) + 1;
    end += rowBytes;
    buffer[end - 1] = NEWLINE;
    longestRowBytes = Math.max(longestRowBytes, rowBytes);
  }
  return { bytes: buffer.subarray(0, end), longestRowBytes };
}

function escaped(text: string): string {
  return text.replace(SPECIAL, (character) => ESCAPES[character] as string);
}

function grown(buffer: Buffer, usedBytes: number, neededBytes: number): Buffer {
  const larger = Buffer.allocUnsafe(Math.max(buffer.length * 2, usedBytes + neededBytes));
  buffer.copy(larger, 0, 0, usedBytes);
  return larger;
}
