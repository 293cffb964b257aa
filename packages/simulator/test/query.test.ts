import fc from "fast-check";
import { expect, test } from "vitest";
import { Instance } from "../src/index.ts";
import { serve } from "./support.ts";

const things = () =>
  new Instance([
    {
      name: "thing",
      fields: {
        n: "longint",
        text: "string",
        at: "glide_date_time",
        next: { type: "reference", reference: "thing" },
      },
      rows: [
        { sys_id: "a", n: "9", text: "Tier^2", at: "2024-07-01 07:00:00", next: "B" },
        { sys_id: "B", n: "10", text: "R&D", at: "2024-07-01 00:00:00" },
        { sys_id: "Default view", n: "9007199254740993", text: "r" },
        { sys_id: "write" },
      ],
    },
  ]);

test.each([
  ["n>9", ["B", "Default view"]],
  ["n<10", ["a"]],
  ["n>9007199254740992", ["Default view"]],
  ["n=9e1", ["a"]],
  ["nBETWEEN9@10", ["a", "B"]],
  ["text=R", ["Default view"]],
  ["text!=r", ["a", "B"]],
  ["text=Tier^^2", ["a"]],
  ["textLIKE&", ["B"]],
  ["textSTARTSWITHr", ["B", "Default view"]],
  ["textENDSWITHd", ["B"]],
  ["textISEMPTY", ["write"]],
  ["atISNOTEMPTY", ["a", "B"]],
  ["textNOT INr,r&d", ["a"]],
  ["sys_idINb,WRITE,b,missing", ["B", "write"]],
  ["sys_id>b^sys_id<=WRITE", ["Default view", "write"]],
  ["sys_idSTARTSWITHdef", ["Default view"]],
  ["sys_idBETWEENb@e", ["B", "Default view"]],
  ["n=9^ORn=10^text=r&d", ["B"]],
  ["sys_id>a^n=10^NQn=9", ["a", "B"]],
  ["next.text=r&d", ["a"]],
  ["u_regoin=emea^n<11", ["a", "B"]],
  ["at=2024-07-01", ["B"]],
  ["at=javascript:gs.dateGenerate('2024-07-01','00:00:00')", ["a"]],
  ["text=javascript:x", ["write"]],
])("%s matches %j", async (query, expected) => {
  const { ids, count } = await serve(things(), { timeZone: "America/Los_Angeles" });
  expect(await ids("thing", `${query}^ORDERBYsys_id`)).toEqual(expected);
  expect(await count("thing", query)).toBe(expected.length);
});

test("numbers sort by value, and empty values first", async () => {
  const { ids } = await serve(things());
  expect(await ids("thing", "ORDERBYn")).toEqual(["write", "a", "B", "Default view"]);
  expect(await ids("thing", "ORDERBYDESCat^ORDERBYsys_id", { offset: 1 })).toEqual([
    "B",
    "Default view",
    "write",
  ]);
});

test("an invalid field gives no rows where the instance is set that way", async () => {
  const { ids } = await serve(things(), { invalidQueryReturnsNoRows: true });
  expect(await ids("thing", "u_regoin=emea")).toEqual([]);
  expect(await ids("thing", "n=9")).toEqual(["a"]);
});

test("ranges, offsets and filters agree with a plain list while rows come and go", async () => {
  const classes = ["base", "left", "right"];
  const instance = new Instance(
    classes.map((name, at) => (at ? { name, parent: "base" } : { name, fields: { n: "integer" } })),
  );
  let model = classes.flatMap((name, at) => {
    const cluster = at === 1 ? { prefix: "a3" } : undefined;
    const { count, idAt } = instance.generate(name, {
      count: 20 + at * 90,
      cluster,
      row: (i) => ({ n: `${i % 3}` }),
    });
    return Array.from({ length: count }, (_, i) => ({ id: idAt(i), name, n: i % 3 }));
  });
  const { ids, count } = await serve(instance);

  const step = fc.record({
    victim: fc.nat(),
    prefix: fc.stringMatching(/^[0-9a-fA-Fw]{1,3}$/),
    name: fc.constantFrom(...classes),
    filters: fc.subarray(["after", "class", "n"]),
    offset: fc.nat(200),
    limit: fc.integer({ min: 1, max: 60 }),
    descending: fc.boolean(),
  });
  let inserted = 0;
  const property = fc.asyncProperty(
    step,
    async ({ victim, prefix, name, filters, offset, limit, descending }) => {
      const gone = model[victim % model.length];
      const added = { id: `${prefix}x${inserted++}`, name, n: 1 };
      instance.delete("base", gone.id);
      instance.insert(name, { sys_id: added.id, n: "1" });
      model = [...model.filter((row) => row !== gone), added];

      const terms = {
        after: [`sys_id>${prefix}`, (row) => row.id.toLowerCase() > prefix.toLowerCase()],
        class: [`sys_class_name!=${name}`, (row) => row.name !== name],
        n: ["n>0", (row) => row.n > 0],
      };
      const query = filters.map((filter) => terms[filter][0]).join("^");
      const expected = model
        .filter((row) => filters.every((filter) => terms[filter][1](row)))
        .map((row) => row.id)
        .sort((a, b) => (a.toLowerCase() < b.toLowerCase() !== descending ? -1 : 1));
      const order = `ORDERBY${descending ? "DESC" : ""}sys_id`;
      expect(await ids("base", query ? `${query}^${order}` : order, { offset, limit })).toEqual(
        expected.slice(offset, offset + limit),
      );
      expect(await count("base", query)).toBe(expected.length);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 200 });
});
