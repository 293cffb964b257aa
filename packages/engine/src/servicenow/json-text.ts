import { isAscii } from "node:buffer";

const BLOCK_BYTES = 4096;
/** With more blocks than this share to escape, plain decoding is the quicker. */
const MAX_ESCAPED_SHARE = 0.25;

const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * UTF-8 JSON as text that parses to the same values. One accent makes V8 hold a whole page in two bytes a
 * character, which is slower to decode and parse, so a few such characters become escapes.
 */
export function jsonText(bytes: Buffer): string {
  const pieces: Buffer[] = [];
  let escapesLeft = (bytes.length / BLOCK_BYTES) * MAX_ESCAPED_SHARE;
  let asciiFrom = 0;
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = start + BLOCK_BYTES;
    // A block ends between two characters.
    while ((bytes[end] ?? 0) >= 0x80) end++;
    const block = bytes.subarray(start, end);
    if (isAscii(block)) continue;
    if (--escapesLeft < 0) return bytes.toString();
    const escaped = block.toString().replace(/[\x80-\uffff]/g, escapeUnit);
    pieces.push(bytes.subarray(asciiFrom, start), Buffer.from(escaped, "latin1"));
    asciiFrom = end;
  }
  return (pieces.length > 0 ? Buffer.concat([...pieces, bytes.subarray(asciiFrom)]) : bytes).toString(
    "latin1",
  );
}
