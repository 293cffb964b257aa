import { expect, test, vi } from "vitest";
import { serve, twelveIncidents } from "./support.ts";

const PAGE = { query: "ORDERBYsys_id", fields: "sys_id", limit: 4 };
const INTACT = '{"result":[{"sys_id":"01"},{"sys_id":"02"},{"sys_id":"03"},{"sys_id":"04"}]}';

test.each([
  ["rateLimitJson", 429, /"Rate limit exceeded"/],
  ["rateLimitHtml", 429, /^<!DOCTYPE html>/],
  ["forbidden", 403, /"User Not Authorized"/],
  ["serverError", 500, /"status":"failure"/],
  ["badGateway", 502, /Bad Gateway/],
  ["unavailable", 503, /Service Unavailable/],
  ["dropped", 202, /^$/],
  ["redirect", 302, /^$/],
  ["hibernating", 200, /^<!DOCTYPE html>.*hibernating/],
  ["loginPage", 200, /^<!DOCTYPE html>.*login\.do/],
  ["nullBody", 200, /^null$/],
  ["emptyArrayBody", 200, /^\[\]$/],
  [
    "cancelled",
    200,
    /^{"result":\[{"sys_id":"01"},{"sys_id":"02"},""\],"error":{"message":"Transaction cancelled/,
  ],
  ["cancelledTruncated", 200, /"02"},{"{"error":{"message":"Transaction cancelled/],
  ["truncated", 200, /"02"},{"$/],
  ["shortPage", 200, /^{"result":\[{"sys_id":"01"},{"sys_id":"03"},{"sys_id":"04"}\]}$/],
])("%s strikes once, with status %i", async (fault, status, body) => {
  const { get, simulator } = await serve();
  simulator.inject({ fault, retryAfterSeconds: 2 });
  const struck = await get("table/incident", PAGE);
  expect(struck.status).toBe(status);
  expect(struck.text).toMatch(body);
  expect(struck.headers.get("retry-after")).toBe(status === 429 ? "2" : null);
  expect((await get("table/incident", PAGE)).text).toBe(INTACT);
  expect(simulator.requests.map((request) => request.fault)).toEqual([fault, undefined]);
});

test.each(["reset", "resetMidBody"])("%s breaks the connection", async (fault) => {
  const { get } = await serve(twelveIncidents(), { faults: [{ fault }] });
  await expect(get("table/incident", PAGE)).rejects.toThrow(TypeError);
  expect((await get("table/incident", PAGE)).text).toBe(INTACT);
});

test("a hang lasts until the client gives up, or the simulator closes", async () => {
  const { get, simulator } = await serve(twelveIncidents(), { faults: [{ fault: "hang", times: 2 }] });
  const client = new AbortController();
  const abandoned = expect(get("table/incident", {}, { signal: client.signal })).rejects.toThrow("aborted");
  const cut = expect(get("table/incident")).rejects.toThrow("fetch failed");
  await vi.waitUntil(() => simulator.counters.inFlight === 2, 10_000);
  client.abort();
  await abandoned;
  await vi.waitUntil(() => simulator.counters.inFlight === 1, 10_000);
  await simulator.close();
  await cut;
});

test("a script counts only the requests that it matches", async () => {
  const { get, simulator } = await serve();
  const when = (request) => request.query === "n=1";
  const injection = simulator.inject({ fault: "unavailable", table: "incident", when, nth: 2, times: 2 });
  const statuses = [];
  for (const [table, n] of [
    ["incident", 1],
    ["task", 1],
    ["incident", 2],
    ...Array(3).fill(["incident", 1]),
  ]) {
    statuses.push((await get(`table/${table}`, { query: `n=${n}` })).status);
  }
  expect(statuses).toEqual([200, 200, 200, 503, 503, 200]);
  expect(injection.hits).toBe(2);
  expect(() => simulator.inject({ fault: "typo" })).toThrow('There is no fault "typo"');
});

test("a seed strikes the same requests, in whatever order they come", async () => {
  const offsets = [...Array(100).keys()];
  async function struck(seed, order) {
    const { get } = await serve(twelveIncidents(), {
      faults: [{ seed, rates: { dropped: 0.2, badGateway: 0.1 } }],
    });
    const statuses = [];
    for (const offset of order) statuses[offset] = (await get("table/incident", { offset })).status;
    return statuses;
  }
  const statuses = await struck(1, offsets);
  expect(await struck(1, offsets.toReversed())).toEqual(statuses);
  expect(await struck(2, offsets)).not.toEqual(statuses);
  expect(new Set(statuses)).toEqual(new Set([200, 202, 502]));
  expect(statuses.filter((status) => status !== 200).length / 100).toBeCloseTo(0.3, 0.6);
});

test("hooks change data before it is read, and after", async () => {
  const { ids, simulator, instance } = await serve();
  const removers = [
    simulator.beforeRequest(async () => instance.delete("incident", "01")),
    simulator.beforeResponse(() => instance.delete("incident", "02")),
  ];
  expect(await ids("incident", "ORDERBYsys_id", { limit: 1 })).toEqual(["02"]);
  for (const remove of removers) remove();
  expect(await ids("incident", "ORDERBYsys_id", { limit: 1 })).toEqual(["03"]);
});
