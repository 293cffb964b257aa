// Left to the garbage collector, the megabytes of each page would have it walk all rows several times a second.

const KEPT_FROM_BYTES = 2 ** 20;
const MOST_KEPT = 8;

const lent = new WeakSet<ArrayBufferLike>();
const spare: ArrayBufferLike[] = [];

/** Holds whatever it held before. */
export function borrowBytes(sizeBytes: number): Buffer {
  if (sizeBytes < KEPT_FROM_BYTES) return Buffer.allocUnsafe(sizeBytes);
  const last = spare.pop();
  // The next page may be a little larger.
  const memory = last && last.byteLength >= sizeBytes ? last : new ArrayBuffer(Math.ceil(sizeBytes * 1.1));
  lent.add(memory);
  return Buffer.from(memory, 0, sizeBytes);
}

/** Does nothing to bytes that were not borrowed. */
export function returnBytes({ buffer }: Buffer): void {
  if (lent.delete(buffer) && spare.length < MOST_KEPT) spare.push(buffer);
}
