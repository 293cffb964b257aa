import { expect, test } from "vitest";
import { Instance } from "../src/index.ts";
import { serve, twelveIncidents } from "./support.ts";

const under = (rules, table = "incident") => serve(twelveIncidents(), { tables: { [table]: rules } });
const CANCELLED = "Transaction cancelled: maximum execution time exceeded";

test("a row ACL leaves short and empty pages, and the count unchanged", async () => {
  const { ids, count, get } = await under({ hiddenRows: ["02", "05", "06", "07", "08", "09"] });
  const pages = await Promise.all(
    [0, 4, 8].map((offset) => ids("task", "ORDERBYsys_id", { limit: 4, offset })),
  );
  expect(pages).toEqual([["01", "03", "04"], [], ["10", "11", "12"]]);
  expect(await count("incident")).toBe(12);
  expect((await get("table/incident/02")).status).toBe(404);
});

test("hidden rows can come as empty objects", async () => {
  const { rows } = await under({ hiddenRows: (row) => row.n === "1", hiddenRowsAsEmpty: true });
  expect(await rows("incident", { query: "ORDERBYsys_id", limit: 2, fields: "n" })).toEqual([{}, { n: "2" }]);
});

test("a before-query rule shrinks the count too", async () => {
  const { ids, count } = await under({ filteredRows: ["01"] });
  expect(await ids("incident", "ORDERBYn", { limit: 2 })).toEqual(["02", "03"]);
  expect(await count("incident")).toBe(11);
});

test("a field ACL removes the key and forbids queries on it, but leaves the truth", async () => {
  const { rows, get, instance } = await under({ hiddenFields: ["n"] }, "task");
  expect(await rows("incident", { query: "sys_id=01", fields: "sys_id,n" })).toEqual([{ sys_id: "01" }]);
  expect((await get("table/incident", { query: "n=1" })).status).toBe(403);
  expect(instance.row("incident", "01").n).toBe("1");
});

test("a forbidden or closed class still comes through its parent", async () => {
  const { get, ids, simulator, instance, rows } = await under({ forbidden: true });
  expect((await get("table/incident")).body.error.detail).toBe("Failed API level ACL Validation");
  simulator.setRules("incident", {});
  expect((await get("table/incident")).status).toBe(200);
  instance.setWsAccess("incident", false);
  expect((await get("stats/incident", { count: true })).status).toBe(403);
  expect(await rows("sys_db_object", { query: "ws_access=false", fields: "name" })).toEqual([
    { name: "incident" },
  ]);
  expect(await ids("task", "")).toHaveLength(12);
});

test.each([
  ["range", "sys_id>04"],
  ["sort", "ORDERBYsys_id"],
  ["match", "sys_idIN01,02"],
])("a query ACL on %s answers 403, or drops %s", async (operation, query) => {
  const { get, ids, simulator } = await under({ queryAcl: { deny: [operation], response: "forbid" } });
  expect((await get("table/incident", { query })).body.error.message).toBe(
    "Insufficient rights to query records",
  );
  simulator.setRules("incident", { queryAcl: { deny: [operation], response: "drop" } });
  expect(await ids("incident", query)).toEqual(await ids("incident", ""));
  simulator.setRules("incident", { queryAcl: { deny: [operation], response: "drop", fields: ["n"] } });
  expect(await ids("incident", query)).not.toEqual(await ids("incident", ""));
});

test("an unstable order varies between requests, unless they sort", async () => {
  const { ids } = await under({ unstableOrder: true });
  const orders = async (query) =>
    new Set(
      await Promise.all(
        Array.from({ length: 8 }, async () => `${await ids("incident", query, { limit: 6 })}`),
      ),
    );
  expect((await orders("")).size).toBeGreaterThan(1);
  expect([...(await orders("ORDERBYsys_id"))]).toEqual(["01,02,03,04,05,06"]);
});

test("counts can be forbidden or time out while pages work", async () => {
  const { get, ids, simulator } = await under({ aggregateForbidden: true });
  expect((await get("stats/incident", { count: true })).status).toBe(403);
  expect((await get("table/incident")).headers.get("x-total-count")).toBe("12");
  simulator.setRules("incident", { countTimesOut: true });
  expect((await get("stats/incident", { count: true })).body.error.message).toBe(CANCELLED);
  expect((await get("table/incident")).body.error.message).toBe(CANCELLED);
  expect(await ids("incident", "", { no_count: true })).toHaveLength(12);
});

test("a page is cancelled when it is too large or too slow", async () => {
  const { get, simulator } = await under({ cancelAboveRows: 4 });
  expect(await get("table/incident", { limit: 5 })).toMatchObject({
    status: 200,
    body: { status: "failure" },
  });
  expect((await get("table/incident", { limit: 4 })).body.error).toBeUndefined();
  simulator.configure({ tables: {}, valueLatencyMs: 1, transactionLimitMs: 20 });
  expect((await get("table/incident")).body.error.message).toBe(CANCELLED);
  expect((await get("table/incident", { fields: "sys_id" })).body.error).toBeUndefined();
});

test.each([
  ["serverError", 500],
  ["cancelled", 200],
])("a broken row fails the reads that hold it as %s", async (brokenRowsAs, status) => {
  const { get, ids, rows } = await under({ brokenRows: ["03"], brokenRowsAs });
  expect(await get("table/incident")).toMatchObject({ status, body: { status: "failure" } });
  expect(await get("table/incident/03")).toMatchObject({ status, body: { status: "failure" } });
  expect(await rows("incident", { query: "sys_id>03" })).toHaveLength(9);
  expect(await ids("incident", "")).toHaveLength(12);
});

test("an instance can answer with ids alone unless fields are named", async () => {
  const { rows } = await under({ onlySysIdUnlessNamed: true }, "*");
  expect(await rows("incident", { query: "n=1" })).toEqual([{ sys_id: "01" }]);
  expect(await rows("incident", { query: "n=1", fields: "n" })).toEqual([{ n: "1" }]);
});

test("v_ tables answer 500 unless told otherwise", async () => {
  const { get, simulator } = await serve(new Instance([{ name: "v_iostats" }]));
  expect((await get("table/v_iostats")).status).toBe(500);
  simulator.setRules("v_iostats", { serverError: false });
  expect((await get("table/v_iostats")).status).toBe(200);
});

test("other domains show only to an account that may ask for them", async () => {
  const rows = ["global", "emea", "apac"].map((domain) => ({ sys_id: domain, sys_domain: domain }));
  const instance = new Instance([{ name: "ticket", fields: { sys_domain: "domain_id" }, rows }]);
  const { ids, count, simulator } = await serve(instance, {
    domains: { visible: ["emea"], mayQueryAll: false },
  });
  const everywhere = { query_no_domain: true };
  expect(await ids("ticket", "ORDERBYsys_id", everywhere)).toEqual(["emea", "global"]);
  simulator.configure({ domains: { visible: ["emea"], mayQueryAll: true } });
  expect([await count("ticket"), await count("ticket", "", everywhere)]).toEqual([2, 3]);
  simulator.configure({ domains: { visible: [], mayQueryAll: true, aggregateIgnoresNoDomain: true } });
  expect(await ids("ticket", "", everywhere)).toHaveLength(3);
  expect(await count("ticket", "", everywhere)).toBe(1);
});
