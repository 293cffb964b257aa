import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { administer } from "../../../test/support/databases.ts";
import { bearer, post, send } from "./support/clients.ts";
import { ADMIN_TOKEN, NO_POSTGRES, openFirn, temporaryDirectory } from "./support/firn.ts";

describe.skipIf(NO_POSTGRES)("the server", () => {
  test("listens on loopback, with a health check and GraphiQL that need no login and no other site", async () => {
    const { url } = await (await openFirn()).runtime.listen({ port: 0 });

    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(await send(`${url}/healthz`, { headers: { host: "probe" } })).toMatchObject({
      status: 200,
      body: { status: "ok" },
    });
    const { status, body } = await send(`${url}/graphql`, { headers: { accept: "text/html" } });
    expect([
      status,
      body.includes("<title>Firn API</title>"),
      /<(script|link)[^>]+(src|href)="http/.test(body),
    ]).toEqual([200, true, false]);
  });

  test("serves the web app's files, and its page for every other address", async () => {
    const webRoot = await temporaryDirectory();
    await mkdir(join(webRoot, "assets"));
    await writeFile(join(webRoot, "index.html"), "the page");
    const { url } = await (await openFirn()).runtime.listen({ port: 0, webRoot });
    await writeFile(join(webRoot, "assets", "app-1.js"), "the script");

    for (const path of ["/", "/jobs/1?tab=log", "/setup"]) {
      expect(await send(url + path)).toMatchObject({
        body: "the page",
        headers: { "cache-control": "no-cache" },
      });
    }
    const script = await send(`${url}/assets/app-1.js`);
    expect([script.body, script.headers["cache-control"]]).toEqual([
      "the script",
      expect.stringContaining("immutable"),
    ]);
    for (const path of ["/assets/app-0.js", "/auth/nothing"])
      expect((await send(url + path)).status).toBe(404);
  });

  test("says when its port is taken", async () => {
    const { runtime } = await openFirn();
    const port = Number(new URL((await runtime.listen({ port: 0 })).url).port);

    await expect(runtime.listen({ port })).rejects.toMatchObject({
      code: "CANNOT_LISTEN",
      message: expect.stringContaining("in use"),
    });
  });

  test("refuses bodies that it cannot read", async () => {
    const { url } = await (await openFirn()).runtime.listen({ port: 0 });

    expect(await send(`${url}/auth/sign-in`, { body: { username: 1 } })).toMatchObject({
      status: 400,
      body: { code: "INVALID_INPUT" },
    });
    expect(
      (await post(url, bearer(ADMIN_TOKEN), `{ workers { id } } #${"x".repeat(1_000_000)}`)).status,
    ).toBe(413);
  });

  test("keeps the words of an unforeseen error for its own log", async () => {
    const { runtime, stateUrl, logged } = await openFirn();
    const { url } = await runtime.listen({ port: 0 });
    await administer(stateUrl, 'ALTER TABLE firn."Worker" RENAME TO gone');

    const { body } = await post(url, bearer(ADMIN_TOKEN), "{ workers { id } }");

    expect(body.errors).toMatchObject([
      { message: "The server could not answer.", extensions: { code: "INTERNAL" } },
    ]);
    expect(logged.find((line) => line.level === "error").err.message).toContain("Worker");
  });
});
