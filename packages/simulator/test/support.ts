import { onTestFinished } from "vitest";
import { Instance, startSimulator } from "../src/index.ts";

export const basic = (user, password) => `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;

/** Incidents `01` to `12`, with `n` counting along. */
export function twelveIncidents() {
  const rows = Array.from({ length: 12 }, (_, index) => ({
    sys_id: String(index + 1).padStart(2, "0"),
    n: String(index + 1),
  }));
  return new Instance([
    { name: "task", extensionModel: "hierarchy", fields: { n: "integer", text: "string" } },
    { name: "incident", parent: "task", fields: { category: "string" }, rows },
  ]);
}

/** Starts a simulator for one test, with a small client. Parameters are given without `sysparm_`. */
export async function serve(instance = twelveIncidents(), options = {}) {
  const simulator = await startSimulator({ instance, ...options });
  onTestFinished(() => simulator.close());

  async function get(path, params = {}, { headers = {}, node = 0, signal } = {}) {
    const search = new URLSearchParams(
      Object.entries(params).map(([name, value]) => [`sysparm_${name}`, value]),
    );
    const response = await fetch(`${simulator.nodeUrls[node]}/api/now/${path}?${search}`, {
      headers: { authorization: basic(simulator.user, simulator.password), ...headers },
      redirect: "manual",
      signal,
    });
    const text = await response.text();
    return {
      status: response.status,
      headers: response.headers,
      text,
      get body() {
        return JSON.parse(text);
      },
    };
  }

  const rows = async (table, params) => (await get(`v2/table/${table}`, params)).body.result;
  const ids = async (table, query, params = {}) =>
    (await rows(table, { query, fields: "sys_id", ...params })).map((row) => row.sys_id);
  const count = async (table, query = "", params = {}) =>
    Number((await get(`stats/${table}`, { query, count: true, ...params })).body.result.stats.count);
  return { simulator, instance, get, rows, ids, count };
}
