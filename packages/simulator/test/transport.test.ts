import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { get as getOverTls } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startSimulator } from "../src/index.ts";
import { basic, serve, twelveIncidents } from "./support.ts";

const several = (count, request) => Promise.all(Array.from({ length: count }, request));
const statusesOf = (replies) => replies.map(({ status }) => status).sort();
const waited = (name) => (reply) => new RegExp(`${name};dur=[1-9]`).test(reply.headers.get("server-timing"));

/** Lets requests go on only once all of them have arrived, so that they overlap on any machine. */
function gather(simulator, count) {
  const held = [];
  return simulator.beforeRequest(
    () =>
      new Promise((release) => {
        if (held.push(release) === count) for (const next of held) next();
      }),
  );
}

test("requests queue for a node's threads, and get 429 when the queue is full", async () => {
  const { get, simulator } = await serve(twelveIncidents(), {
    threadsPerNode: 2,
    queuePerNode: 3,
    rowLatencyMs: 2,
  });
  gather(simulator, 6);
  const replies = await several(6, () => get("table/incident"));
  expect(statusesOf(replies)).toEqual([200, 200, 200, 200, 200, 429]);
  expect(replies.filter(waited("sem_wait"))).toHaveLength(3);
  expect(simulator.counters).toMatchObject({ requests: 6, peakConcurrency: 6, requestsWithCookie: 0 });
});

test("a session runs one request at a time, and drops those beyond ten waiting", async () => {
  const { get, simulator } = await serve(twelveIncidents(), { requestLatencyMs: 5 });
  const cookie = (await get("table/incident")).headers.getSetCookie()[0].split(";")[0];
  simulator.clearLog();
  gather(simulator, 13);
  const replies = await several(13, () => get("table/incident", {}, { headers: { cookie } }));
  expect(statusesOf(replies)).toEqual([...Array(11).fill(200), 202, 202]);
  expect(replies.filter(waited("sesh_wait"))).toHaveLength(10);
  expect(simulator.counters.requestsWithCookie).toBe(13);
});

test("a rate limit holds until its hour is over, by the instance's clock", async () => {
  const { get, instance } = await serve(twelveIncidents(), { rateLimit: { requests: 2 } });
  expect(statusesOf(await several(2, () => get("table/incident")))).toEqual([200, 200]);
  const { status, headers } = await get("table/incident");
  expect([status, headers.get("x-ratelimit-limit")]).toEqual([429, "2"]);
  expect(Number(headers.get("retry-after"))).toBeGreaterThan(3400);

  instance.clockOffsetMs = 3_600_000;
  const later = await get("table/incident");
  expect(later.status).toBe(200);
  expect(Date.parse(later.headers.get("date")) - Date.now()).toBeGreaterThan(3_400_000);
});

test("a node goes down and comes back at the same address", async () => {
  const { get, simulator } = await serve(twelveIncidents(), { nodes: 2 });
  await simulator.stopNode(1);
  await expect(get("table/incident", {}, { node: 1 })).rejects.toMatchObject({
    cause: { code: "ECONNREFUSED" },
  });
  const urls = simulator.nodeUrls;
  await get("table/incident", { query: "n=1" });
  await simulator.startNode(1);
  await get("stats/task", { count: true }, { node: 1 });
  expect(simulator.nodeUrls).toEqual(urls);
  expect(simulator.requests).toMatchObject([
    { node: 0, api: "table", table: "incident", query: "n=1", status: 200, rows: 1 },
    { node: 1, api: "aggregate", path: "/api/now/stats/task", status: 200 },
  ]);
});

test("a port in use is reported", async () => {
  const { simulator, instance } = await serve();
  await expect(startSimulator({ instance, port: Number(new URL(simulator.url).port) })).rejects.toThrow(
    "EADDRINUSE",
  );
});

test("bodies are chunked, and compressed where both sides agree", async () => {
  const { get, simulator } = await serve();
  const encoding = async (headers) =>
    (await get("table/incident", {}, { headers })).headers.get("content-encoding");
  expect((await get("table/incident")).headers.get("transfer-encoding")).toBe("chunked");
  expect([await encoding({}), await encoding({ "accept-encoding": "identity" })]).toEqual(["gzip", null]);
  simulator.configure({ gzip: false });
  expect(await encoding({})).toBeNull();
});

test("a redirect keeps the path and the query", async () => {
  const { simulator: other } = await serve();
  const { get } = await serve(twelveIncidents(), { redirectTo: other.url });
  const { headers } = await get("table/incident", { limit: 1 });
  expect(headers.get("location")).toBe(`${other.url}/api/now/table/incident?sysparm_limit=1`);
});

test("it serves HTTPS with a given certificate", async ({ skip }) => {
  const folder = mkdtempSync(join(tmpdir(), "firn-tls-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const command =
    "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  skip(
    spawnSync("openssl", command.split(" "), { cwd: folder }).error !== undefined,
    "Install openssl to run this.",
  );
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(folder, name)));

  const { simulator, get } = await serve(twelveIncidents(), { tls: { key, cert } });
  const options = { ca: cert, headers: { authorization: basic(simulator.user, simulator.password) } };
  const [response] = await once(getOverTls(`${simulator.url}/api/now/table/incident`, options), "response");
  expect(response.resume().statusCode).toBe(200);
  await expect(get("table/incident")).rejects.toMatchObject({
    cause: { code: "DEPTH_ZERO_SELF_SIGNED_CERT" },
  });
});
