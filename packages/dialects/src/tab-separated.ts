import type { Rows } from "./contract.ts";

const TAB = 9;
const NEWLINE = 10;
const BACKSLASH = 92;
/** Up to this length, copying a cell in JavaScript is cheaper than a call into Node. */
const SHORT_CELL_CHARS = 48;
const SPECIAL = /[\\\t\n\r]/g;
const ESCAPES: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };

export interface TabSeparated {
  bytes: Buffer;
  longestRowBytes: number;
}

/** Rows in the text format that PostgreSQL's COPY and MySQL's LOAD DATA share. This is the hot path. */
export function encodeTabSeparated({ columns, rows }: Rows): TabSeparated {
  const isBoolean = columns.map(({ kind }) => kind === "boolean");
  let buffer: Buffer = Buffer.allocUnsafe(rows.length * columns.length * 24);
  let end = 0;
  let longestRowBytes = 0;

  for (const row of rows) {
    const rowStart = end;
    for (let index = 0; index < row.length; index++) {
      const cell = row[index] as string | null;
      // A UTF-16 unit takes at most three bytes, escaped or not.
      const mostBytes = (cell === null ? 0 : cell.length * 3) + 3;
      if (end + mostBytes > buffer.length) buffer = grown(buffer, end, mostBytes);

      if (cell === null) {
        buffer[end++] = BACKSLASH;
        buffer[end++] = 78; // N
      } else if (isBoolean[index]) {
        buffer[end++] = cell === "true" ? 49 : 48; // 1 or 0
      } else {
        end = writeText(buffer, end, cell);
      }
      buffer[end++] = TAB;
    }
    buffer[end - 1] = NEWLINE;
    longestRowBytes = Math.max(longestRowBytes, end - rowStart);
  }
  return { bytes: buffer.subarray(0, end), longestRowBytes };
}

function writeText(buffer: Buffer, start: number, text: string): number {
  if (text.length <= SHORT_CELL_CHARS) {
    let index = 0;
    for (; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code < 32 || code > 127 || code === BACKSLASH) break;
      buffer[start + index] = code;
    }
    if (index === text.length) return start + index;
  }
  const escaped = text.replace(SPECIAL, (character) => ESCAPES[character] as string);
  return start + buffer.write(escaped, start);
}

function grown(buffer: Buffer, usedBytes: number, neededBytes: number): Buffer {
  const larger = Buffer.allocUnsafe(Math.max(buffer.length * 2, usedBytes + neededBytes));
  buffer.copy(larger, 0, 0, usedBytes);
  return larger;
}
