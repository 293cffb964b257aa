import { expect, test } from "vitest";
import { Instance } from "../src/index.ts";
import { serve, twelveIncidents } from "./support.ts";

test("a parent returns its subclasses' rows with its own columns only", async () => {
  const { rows, ids } = await serve();
  const [row] = await rows("task", { query: "sys_id=01" });
  expect(row).toMatchObject({ sys_class_name: "incident", n: "1", text: "", sys_tags: "" });
  expect(row).not.toHaveProperty("category");
  expect(await ids("task", "category=nothing")).toHaveLength(12);
  expect(await ids("incident", "category=nothing")).toEqual([]);
});

test("pages carry a count and links, unless asked not to", async () => {
  const { get } = await serve();
  const { headers } = await get("table/incident", { limit: 5, offset: 5 });
  expect(headers.get("x-total-count")).toBe("12");
  const links = [...headers.get("link").matchAll(/offset=(-?\d+)>;rel="(\w+)"/g)].map(
    ([, at, rel]) => `${rel} ${at}`,
  );
  expect(links).toEqual(["first 0", "prev 0", "next 10", "last 10"]);

  const bare = await get("table/incident", { limit: 5, no_count: true, suppress_pagination_header: true });
  expect([bare.headers.get("x-total-count"), bare.headers.get("link")]).toEqual([null, null]);
  expect((await get("table/incident")).headers.get("link")).toBeNull();
});

test("references take the shape of the display mode", async () => {
  const instance = new Instance([
    { name: "sys_user", fields: { name: "string" }, rows: [{ sys_id: "u1", name: "Ada" }] },
    {
      name: "ticket",
      fields: { by: { type: "reference", reference: "sys_user" }, size: "integer", notes: "journal_input" },
      rows: [{ sys_id: "t1", by: "u1", size: "102197", notes: "kept elsewhere" }, { sys_id: "t2" }],
    },
  ]);
  const { rows, simulator } = await serve(instance);
  const link = `${simulator.url}/api/now/table/sys_user/u1`;
  const read = (params) => rows("ticket", { query: "ORDERBYsys_id", fields: "by,size,unknown", ...params });

  expect(await read({})).toEqual([
    { by: { link, value: "u1" }, size: "102197" },
    { by: "", size: "" },
  ]);
  expect((await read({ exclude_reference_link: true }))[0].by).toBe("u1");
  expect((await read({ display_value: true }))[0]).toEqual({
    by: { link, display_value: "Ada" },
    size: "102,197",
  });
  expect((await read({ display_value: "all" }))[0].by).toEqual({ link, display_value: "Ada", value: "u1" });
  expect((await read({ fields: "by.name,notes" }))[0]).toEqual({ "by.name": "Ada", notes: "" });
});

test("any text, and null, reaches the client unchanged", async () => {
  const { instance, rows, get } = await serve();
  const text = "log\u0000end, cut \ud83d, whole 😀";
  instance.insert("incident", { sys_id: "Default view", text, category: null });
  expect(await rows("incident", { query: "sys_id=default VIEW", fields: "text,category" })).toEqual([
    { text, category: null },
  ]);
  expect((await get("table/incident/Default view")).body.result.sys_id).toBe("Default view");
});

test("errors come in the instance's envelope", async () => {
  const { get } = await serve();
  expect((await get("table/incidnet")).body).toEqual({
    error: { message: "Invalid table incidnet", detail: null },
    status: "failure",
  });
  expect(await get("table/incident/99")).toMatchObject({
    status: 404,
    body: { error: { message: "No Record found" } },
  });
  expect((await get("v1/table/incident", { query: "n=0" })).status).toBe(404);
  expect(await get("v2/table/incident", { query: "n=0" })).toMatchObject({
    status: 200,
    text: '{"result":[]}',
  });
});

test("long URLs fail first for their links, then outright", async () => {
  const { get } = await serve();
  const long = { fields: "n,".repeat(1000) };
  expect((await get("table/incident", long)).body.error.message).toBe("Pagination not supported");
  expect((await get("table/incident", { ...long, suppress_pagination_header: true })).status).toBe(200);
  const tooLong = await get("table/incident", {
    fields: "n,".repeat(9000),
    suppress_pagination_header: true,
  });
  expect([tooLong.status, tooLong.headers.get("content-type")]).toEqual([414, "text/html;charset=UTF-8"]);
});

test("aggregates group by class, empty and unknown classes included", async () => {
  const instance = twelveIncidents();
  instance.insert("task", { sys_class_name: "", n: "100" });
  instance.insert("task", { sys_class_name: "u_removed" });
  const { get, count } = await serve(instance);
  const groups = async (params) =>
    (await get("stats/task", { count: true, ...params })).body.result.map(({ stats, groupby_fields }) => [
      groupby_fields[0].value,
      stats.count,
    ]);

  expect(await groups({ group_by: "sys_class_name" })).toEqual([
    ["", "1"],
    ["incident", "12"],
    ["u_removed", "1"],
  ]);
  expect(await groups({ group_by: "text" })).toEqual([["", "14"]]);
  expect(await count("task", "sys_class_nameINSTANCEOFtask")).toBe(12);
  const extremes = await get("stats/task", { min_fields: "n", max_fields: "n", sum_fields: "n" });
  expect(extremes.body).toEqual({
    result: { stats: { min: { n: "1" }, max: { n: "100" }, sum: { n: "178" } } },
  });
});
