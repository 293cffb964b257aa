import type { Shard } from "./shard.ts";

const DIGITS = "0123456789abcdef";

/** As many hex digits as a double holds. */
const PRECISION = 13;

/** The part of a strip that its shards share equally, so that the narrowest range can still be seen. */
const EVEN_SHARE = 0.3;

/** Where an id lies among all ids, from 0 to 1. Ids that are words lie where they sort. */
export function positionOf(id: string): number {
  let position = 0;
  let step = 1;
  for (const character of id.toLowerCase().slice(0, PRECISION)) {
    step /= DIGITS.length;
    position += step * [...DIGITS].filter((digit) => digit < character).length;
    if (!DIGITS.includes(character)) break;
  }
  return position;
}

function rangeOf({ lowerBound, upperBound }: Shard) {
  const start = lowerBound === null ? 0 : positionOf(lowerBound);
  return { start, span: (upperBound === null ? 1 : positionOf(upperBound)) - start };
}

/** How far a shard has come, from 0 to 1: by its count if it has one, else by its cursor. */
export function shardShare(shard: Shard): number {
  if (shard.phase === "COMPLETE") return 1;
  if (shard.rowsCounted) return Math.min(1, shard.rowsCopied / shard.rowsCounted);
  const { start, span } = rangeOf(shard);
  if (!shard.cursor || shard.cursor.startsWith("offset:") || span <= 0) return 0;
  return Math.min(1, Math.max(0, (positionOf(shard.cursor) - start) / span));
}

export interface Strip {
  title: string;
  segments: { shard: Shard; width: number }[];
}

function byLowerBound(a: Shard, b: Shard): number {
  return (a.lowerBound ?? "") < (b.lowerBound ?? "") ? -1 : 1;
}

/** One strip for each class, and one more for each filling of new fields, with widths that add up to 1. */
export function toStrips(shards: Shard[]): Strip[] {
  const groups = new Map<string, Shard[]>();
  for (const shard of shards.toSorted((a, b) => a.number - b.number)) {
    if (shard.phase === "SUPERSEDED") continue;
    const fields = shard.backfillFields.join(", ");
    const title = fields ? `${shard.className} (new: ${fields})` : shard.className;
    groups.set(title, [...(groups.get(title) ?? []), shard]);
  }
  return [...groups].map(([title, members]) => ({
    title,
    segments: members.sort(byLowerBound).map((shard) => ({
      shard,
      width: (1 - EVEN_SHARE) * rangeOf(shard).span + EVEN_SHARE / members.length,
    })),
  }));
}
