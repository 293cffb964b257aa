import { expect, test } from "vitest";
import { DEMO_TABLES, demoInstance } from "../src/index.ts";
import { serve } from "./support.ts";

const totalOf = (instance) => DEMO_TABLES.reduce((sum, table) => sum + instance.count(table), 0);

test("the demo has about the rows that were asked for", () => {
  expect(totalOf(demoInstance()) / 100_000).toBeCloseTo(1, 2);
  expect(totalOf(demoInstance({ rows: 5e6 })) / 5e6).toBeCloseTo(1, 2);
});

test("the seed decides the rows", () => {
  const tasks = (seed) => [...demoInstance({ seed, rows: 200 }).rows("task")];
  expect(tasks(1)).toEqual(tasks(1));
  expect(tasks(1)).not.toEqual(tasks(2));
});

test.each([0, 2000])("every reference leads to a row, at a size of %i", (rows) => {
  const instance = demoInstance({ rows });
  const links = DEMO_TABLES.flatMap((table) =>
    [...instance.rows(table)].flatMap((row) =>
      instance
        .fields(row.sys_class_name ?? table)
        .filter(({ type, name }) => type === "reference" && row[name])
        .map(({ name, reference }) => ({
          table,
          name,
          found: instance.row(reference, row[name]) !== undefined,
        })),
    ),
  );
  expect(links.length).toBeGreaterThan(rows);
  expect(links.filter(({ found }) => !found)).toEqual([]);
});

test("its records agree with each other", async () => {
  const { rows } = await serve(demoInstance({ rows: 2000 }));
  const fields = "number,opened_at,closed_at,active,sys_created_by,caller_id.user_name";
  const incidents = await rows("incident", { query: "ORDERBYopened_at^ORDERBYnumber", fields });
  expect(incidents.map(({ number }) => number)).toEqual(incidents.map((_, at) => `INC00${10_001 + at}`));
  for (const incident of incidents) {
    expect(incident.closed_at > incident.opened_at).toBe(incident.active === "false");
    expect(incident.sys_created_by).toBe(incident["caller_id.user_name"]);
  }
  const laptops = await rows("alm_hardware", { fields: "serial_number,ci.serial_number" });
  expect(laptops.map((laptop) => laptop["ci.serial_number"])).toEqual(
    laptops.map((laptop) => laptop.serial_number),
  );
});
