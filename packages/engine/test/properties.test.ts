import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { secondsSince1970 } from "../src/codec/calendar.ts";
import { createCodec } from "../src/codec/codec.ts";
import { partitionIds, rangeConditions } from "../src/servicenow/id-range.ts";
import { jsonText } from "../src/servicenow/json-text.ts";
import { equals, isListItem, isLiteral } from "../src/servicenow/query.ts";
import { TableReader } from "../src/servicenow/table-reader.ts";
import { connect, itemTable, SERVERS, setUp, simulate } from "./harness.ts";

const SEEDED = { seed: 1997, numRuns: 300 };
const AWKWARD = [
  "^",
  "^^",
  "^OR",
  "^NQ",
  ",",
  "%2C",
  "&",
  "=",
  "+",
  " ",
  "\\",
  "\\N",
  "\t",
  "\r\n",
  "'",
  '"',
  "😀",
  "javascript:",
  "NULL",
];
const wellFormedText = fc.string({
  unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "binary", maxLength: 2 })),
});
const anyText = fc.string({
  unit: fc.oneof(wellFormedText, fc.constantFrom("\0", "\ud83d", "\ude00")),
  maxLength: 4,
});
const hexId = fc.bigInt(0n, 2n ** 128n - 1n).map((id) => id.toString(16).padStart(32, "0"));

async function readerOf(rows) {
  const simulator = await simulate([itemTable(rows)]);
  return new TableReader(connect(simulator).client, "u_item", { phase: "datacopy" });
}

describe("shards", () => {
  test("are equal parts of the 128-bit space, open at both ends", () => {
    expect(partitionIds(3)).toEqual([
      { lower: null, upper: "5".repeat(32) },
      { lower: "5".repeat(32), upper: "a".repeat(32) },
      { lower: "a".repeat(32), upper: null },
    ]);
  });

  test("hold any id exactly once", () => {
    const boundary = fc.integer({ min: 2, max: 32 }).map((count) => partitionIds(count)[1].lower);
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 32 }), fc.oneof(hexId, boundary, anyText), (count, id) => {
        const holders = partitionIds(count).filter(
          ({ lower, upper }) => (lower === null || id >= lower) && (upper === null || id < upper),
        );
        expect(holders).toHaveLength(1);
      }),
      { ...SEEDED, numRuns: 3000 },
    );
  });

  test("do so under the instance's own ordering too", async () => {
    const boundaries = partitionIds(32).flatMap(({ lower }) => lower?.toUpperCase() ?? []);
    const samples = fc.sample(
      fc.oneof(
        hexId,
        fc.string({ minLength: 1 }).filter((id) => id === id.trim()),
      ),
      SEEDED,
    );
    const ids = [...new Map([...boundaries, ...samples].map((id) => [id.toLowerCase(), id])).values()];
    const reader = await readerOf(ids.map((sys_id) => ({ sys_id })));

    for (const count of [1, 2, 7, 32]) {
      const pages = await Promise.all(
        partitionIds(count).map((range) => reader.rows({ conditions: rangeConditions(range), limit: 1000 })),
      );
      expect(pages.flatMap((page) => page.rows.map((row) => row.sys_id)).sort()).toEqual(ids.toSorted());
    }
  });
});

test("a query finds exactly the text that it was given, or is refused", async () => {
  const samples = ["R", "R&D", "Tier^2", "Top 5%2C", "javascript:x", ...fc.sample(wellFormedText, SEEDED)];
  const texts = [
    ...new Map(samples.filter((text) => text !== "").map((text) => [text.toLowerCase(), text])).values(),
  ];
  const reader = await readerOf(texts.map((u_name) => ({ u_name })));
  const find = async (condition) =>
    (await reader.rows({ conditions: [condition], orderBy: ["u_name"], limit: 9 })).rows.map(
      (row) => row.u_name,
    );

  expect(texts.filter(isListItem).length).toBeGreaterThan(100);
  for (const text of texts) {
    for (const [condition, isWritable] of [
      [equals("u_name", text), isLiteral(text)],
      [{ field: "u_name", operator: "IN", values: [text, "no such"] }, isListItem(text)],
    ]) {
      if (isWritable) expect(await find(condition)).toEqual([text]);
      else await expect(find(condition)).rejects.toMatchObject({ code: "REQUEST_REJECTED" });
    }
  }
});

test.for(SERVERS)("any text comes back from %s, from its column or from the ledger", async (engine) => {
  const rows = fc.sample(anyText, SEEDED).map((u_name, index) => ({ sys_id: `id${index}`, u_name }));
  const { mirror, query } = await setUp([itemTable(rows)], { engine });

  // The second pass takes the path of updates.
  for (let pass = 0; pass < 2; pass++) {
    await mirror("u_item");
    const stored = await query(
      "SELECT i.sys_id, u_name, value_json FROM u_item i LEFT JOIN _firn_verbatim v ON v.sys_id = i.sys_id",
    );
    const texts = new Map(
      stored.map((row) => [row.sys_id, row.value_json ? JSON.parse(row.value_json) : (row.u_name ?? "")]),
    );
    expect(texts).toEqual(new Map(rows.map((row) => [row.sys_id, row.u_name])));
  }
});

test("a page parses to the same values wherever its wide characters fall", () => {
  const padding = fc.integer({ min: 4080, max: 4100 }).map((length) => "x".repeat(length));
  fc.assert(
    fc.property(padding, anyText, fc.constantFrom(0, 50_000), (before, text, after) => {
      const values = [before, text, "y".repeat(after), text];
      expect(JSON.parse(jsonText(Buffer.from(JSON.stringify(values))))).toEqual(values);
    }),
    SEEDED,
  );
});

describe("the codec", () => {
  const codec = createCodec({
    keyMaxChars: 8,
    minYear: 1000,
    integer: { wholeDigits: 19, fractionDigits: 0, is64Bit: true },
    decimal: { wholeDigits: 28, fractionDigits: 10, is64Bit: false },
  });
  const scaled = (number) => {
    const [whole, fraction = ""] = number.split(".");
    return BigInt(whole + fraction.padEnd(40, "0"));
  };

  test("never changes a number that it accepts, nor refuses one that fits", () => {
    fc.assert(
      fc.property(fc.stringMatching(/^-?[0-9]{1,32}(\.[0-9]{1,6}0{0,8}[0-9]?)?$/, { size: "max" }), (raw) => {
        const value = scaled(raw);
        const fitsDecimal = value % 10n ** 30n === 0n && value < 10n ** 68n && value > -(10n ** 68n);
        const fitsInteger =
          value % 10n ** 40n === 0n && value < 2n ** 63n * 10n ** 40n && value >= -(2n ** 63n) * 10n ** 40n;
        for (const [converted, fits] of [
          [codec.decimal(raw), fitsDecimal],
          [codec.integer(raw), fitsInteger],
        ]) {
          expect(typeof converted === "string" ? scaled(converted) : null).toBe(fits ? value : null);
        }
      }),
      { ...SEEDED, numRuns: 3000 },
    );
  });

  test("agrees with the calendar on which days exist, and how far they are from 1970", () => {
    const part = (max, width = 2, min = 0) =>
      fc.integer({ min, max }).map((it) => String(it).padStart(width, "0"));
    fc.assert(
      fc.property(
        part(2400, 4, 1600),
        part(13),
        part(32),
        part(24),
        part(60),
        (year, month, day, hour, second) => {
          const iso = `${year}-${month}-${day}T${hour}:30:${second}.000Z`;
          const raw = iso.slice(0, 19).replace("T", " ");
          const exists = new Date(iso).toJSON() === iso;
          expect(codec.datetime(raw) === raw).toBe(exists);
          if (exists) expect(secondsSince1970(raw)).toBe(Date.parse(iso) / 1000);
        },
      ),
      { ...SEEDED, numRuns: 5000 },
    );
  });

  test.for([
    ["integer", "9223372036854775807", "9223372036854775807"],
    ["integer", "9223372036854775808", null],
    ["integer", "1,250", null],
    ["integer", "12\n", null],
    ["decimal", "1e3", null],
    ["boolean", "yes", null],
    ["date", "2100-02-29", null],
    ["date", "0999-01-01", null],
    ["time", "1970-01-01 12:34:56", "12:34:56"],
    ["time", "1970-01-02 01:00:00", null],
    ["duration", "1971-02-05 00:00:00", "34560000"],
    ["id", "123456789", null],
  ])("takes the %s %j as %j", ([type, raw, expected]) => {
    const converted = codec[type](raw);
    expect(typeof converted === "string" ? converted : converted.substitute).toBe(expected);
  });
});
