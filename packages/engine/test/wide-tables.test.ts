import { describe, expect, test } from "vitest";
import { itemTable, numberedRows, SERVERS, setUp } from "./harness.ts";

const namesOf = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}_${index}`);
const fieldsOf = (names, types = ["string"]) =>
  Object.fromEntries(names.map((name, index) => [name, types[index % types.length]]));
const filled = (names, length) =>
  Object.fromEntries(names.map((name, index) => [name, `${name} `.padEnd(length(index), "ab")]));
const companions = async (query) =>
  Number((await query("SELECT MAX(part) AS parts FROM _firn_columns"))[0].parts) - 1;

/** An engine that holds less than its limits say. */
const overstating = (database) => {
  const rowBudgets = database.limits.rowBudgets.map((budget) => ({ ...budget, max: budget.max * 100 }));
  return Object.create(database, { limits: { value: { ...database.limits, rowBudgets } } });
};

/** Dies before its nth change to a table or view. */
const dyingAt = (countdown) => (database) =>
  Object.create(database, {
    editSchema: {
      value: (lock, timeoutMs, work) =>
        database.editSchema(lock, timeoutMs, (editor) => {
          const get =
            (_, name) =>
            (...parameters) => {
              if (/^(ensure|replace|drop|execute)/.test(name) && --countdown.steps === 0)
                throw new Error("killed");
              return editor[name](...parameters);
            };
          return work(new Proxy(editor, { get }));
        }),
    },
  });

describe.for(SERVERS)("wide tables on %s", (engine) => {
  test.for([
    [300, "32 characters", () => 32],
    [1200, "20 to 40 characters", (index) => 20 + (index % 21)],
    [1700, "20 characters", () => 20],
  ])("%i columns, each full with %s, arrive whole, twice", async ([count, , length]) => {
    const names = namesOf("u_f", count);
    const { mirror, logs, expectEqual } = await setUp(
      [
        itemTable(
          numberedRows(20, () => filled(names, length)),
          fieldsOf(names),
        ),
      ],
      { engine },
    );

    for (let pass = 0; pass < 2; pass++)
      expect(await mirror("u_item")).toMatchObject({ phase: "COMPLETE", lastError: null });

    await expectEqual("u_item");
    expect(logs.find((line) => line.phase === "schema").message).toMatch(
      new RegExp(`^Row size of u_item: ${count + 7} columns`),
    );
  });

  test("a task family of 150 classes and 3,000 columns arrives whole", async () => {
    const types = [
      "string",
      "reference",
      "string",
      "integer",
      "string",
      "glide_date_time",
      "boolean",
      "decimal",
    ];
    const samples = {
      integer: "9007199254740993",
      glide_date_time: "2024-02-29 23:59:59",
      boolean: "true",
      decimal: "-1234.56",
    };
    const fullRow = (fields) =>
      Object.fromEntries(
        Object.entries(fields).map(([name, type]) => [name, samples[type] ?? name.padEnd(32, "f")]),
      );
    const task = fieldsOf(namesOf("u_task", 150), types);
    const subclasses = namesOf("u_class", 150).map((name) => {
      const fields = fieldsOf(namesOf(name, 19), types);
      return { name, parent: "task", fields, rows: [fullRow({ ...task, ...fields })] };
    });
    const { mirror, query, expectEqual } = await setUp(
      [{ name: "task", extensionModel: "hierarchy", fields: task }, ...subclasses],
      { engine },
    );

    expect(await mirror("task")).toMatchObject({ phase: "COMPLETE", rows: { copied: 150 } });

    await expectEqual("task", ...subclasses.map((table) => table.name));
    expect(await companions(query)).toBeGreaterThan(0);
    expect(
      await query(
        "SELECT COUNT(DISTINCT part) AS parts FROM _firn_columns WHERE field LIKE 'u!_class!_77!_%' ESCAPE '!'",
      ),
    ).toEqual([{ parts: "1" }]);
  });

  test("when CREATE is refused all the same, columns move and are named", async () => {
    const names = namesOf("u_f", 1700);
    const tables = [
      itemTable(
        numberedRows(3, () => ({ u_f_1: "x", u_f_1699: "y" })),
        fieldsOf(names),
      ),
    ];
    const { mirror, expectEqual } = await setUp(tables, { engine, wrapDatabase: overstating });

    expect(await mirror("u_item")).toMatchObject({
      phase: "COMPLETE",
      lastError: expect.stringMatching(/^Moved to a companion table.*u_f_/),
    });
    await expectEqual("u_item");
  });

  const COLUMNS_THAT_OVERFLOW = { postgres: 500, mariadb: 300 }[engine];
  const overflowing = () => {
    const names = namesOf("u_f", COLUMNS_THAT_OVERFLOW);
    return [
      itemTable(
        numberedRows(40, (number) =>
          filled(number === 25 ? names : names.slice(0, 9), () => (engine === "postgres" ? 20 : 38)),
        ),
        fieldsOf(names),
      ),
    ];
  };

  test("when a later INSERT is refused, the values of earlier rows move with their columns", async () => {
    const { mirror, query, expectEqual } = await setUp(overflowing(), { engine, wrapDatabase: overstating });

    const report = await mirror("u_item", { KeysetPageSize: 5, ShardRowCountThreshold: 0, ShardCount: 16 });

    expect(report).toMatchObject({
      phase: "COMPLETE",
      rows: { copied: 40 },
      lastError: expect.stringMatching(/^Moved/),
    });
    expect(await companions(query)).toBe(1);
    await expectEqual("u_item");
  });

  test("a crash before any statement of creating and refitting is harmless", async () => {
    for (let steps = 1, wasKilled = true; wasKilled; steps++) {
      const countdown = { steps: Number.POSITIVE_INFINITY };
      const wrapDatabase = (database) => dyingAt(countdown)(overstating(database));
      const { mirror, expectEqual } = await setUp(overflowing(), { engine, wrapDatabase });
      countdown.steps = steps;

      const outcome = await mirror("u_item", { KeysetPageSize: 10 }).catch((error) => error);

      wasKilled = outcome instanceof Error;
      expect(wasKilled ? outcome.message : steps > 8).toBe(wasKilled ? "killed" : true);
      countdown.steps = Number.POSITIVE_INFINITY;
      if (wasKilled) expect((await mirror("u_item")).phase).toBe("COMPLETE");
      await expectEqual("u_item");
    }
  });
});
