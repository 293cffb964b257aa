import fc from "fast-check";
import { expect, it } from "vitest";
import { positionOf, shardShare, toStrips } from "../src/shards/layout.ts";

const id = (prefix) => prefix.padEnd(32, "0");

function shard(fields) {
  const whole = { lowerBound: null, upperBound: null, cursor: null, rowsCopied: 0, rowsCounted: null };
  return { number: 0, className: "incident", phase: "COPYING", backfillFields: [], ...whole, ...fields };
}

it("places ids in the order in which they sort, words too", () => {
  const anyId = fc.stringMatching(/^[0-9a-z_]{1,32}$/);
  fc.assert(
    fc.property(anyId, anyId, (a, b) => {
      const [low, high] = [a, b].sort().map(positionOf);
      return low >= 0 && low <= high && high <= 1;
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect([id("4"), id("C"), "write"].map(positionOf)).toEqual([0.25, 0.75, 1]);
});

it("fills a shard by its count, or else by its cursor", () => {
  const range = { lowerBound: id("4"), upperBound: id("8"), cursor: id("7") };
  expect(shardShare(shard({ ...range, rowsCopied: 10, rowsCounted: 40 }))).toBe(0.25);
  expect(shardShare(shard(range))).toBe(0.75);
  expect(shardShare(shard({ cursor: "offset:3000" }))).toBe(0);
});

it("puts a split shard in its place, and keeps a sliver visible", () => {
  const [strip] = toStrips([
    shard({ number: 0, upperBound: id("8") }),
    shard({ number: 1, lowerBound: id("8000001") }),
    shard({ number: 2, lowerBound: id("8"), upperBound: id("8000001") }),
  ]);
  const widths = strip.segments.map(({ width }) => width);
  expect(strip.segments.map((segment) => segment.shard.number)).toEqual([0, 2, 1]);
  expect(widths[1]).toBeGreaterThan(0.05);
  expect(widths.reduce((sum, width) => sum + width)).toBeCloseTo(1);
});

it("gives each class and each filling of new fields a strip, and superseded shards none", () => {
  const strips = toStrips([
    shard({ number: 0 }),
    shard({ number: 1, className: "problem", phase: "SUPERSEDED" }),
    shard({ number: 2, className: "change_request" }),
    shard({ number: 3, backfillFields: ["u_cost"] }),
  ]);
  expect(strips.map(({ title }) => title)).toEqual(["incident", "change_request", "incident (new: u_cost)"]);
});
