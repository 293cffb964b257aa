import { once } from "node:events";
import { connect, createServer } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { canStartServer, createDatabase, startServer } from "../../../test/support/databases.ts";
import { freePort } from "../../../test/support/servers/launch.ts";
import { openDatabase, sql } from "../src/index.ts";
import { columnsOf, createTable, failureOf, SERVERS, times } from "./fixtures.ts";

/** Listens on a free port until the test ends. */
async function listen(onSocket) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    onSocket(socket);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return server.address().port;
}

describe.each(["postgres", "mysql", "mssql"])("a %s URL", (scheme) => {
  const open = (port) =>
    failureOf(openDatabase({ url: `${scheme}://u:hunter2@127.0.0.1:${port}/a?connect_timeout=1` }));

  test.each([
    ["nothing listens", freePort],
    ["the server stays silent", () => listen(() => {})],
    ["the server hangs up", () => listen((socket) => socket.end())],
  ])("is unreachable when %s", async (_, getPort) => {
    const port = await getPort();
    expect(await open(port)).toMatchObject({
      kind: "unreachable",
      message: expect.stringContaining(`127.0.0.1:${port}`),
    });
  });
});

describe.each(SERVERS)("%s behind a failing network", (engine) => {
  test.each([
    ["goes silent", "timeout", (client) => client.unpipe()],
    ["is cut", "unreachable", (client) => client.resetAndDestroy()],
  ])("fails a load during which the link %s, and writes the next", async (_, kind, breakLink) => {
    const created = await createDatabase(engine);
    const target = new URL(created.url);
    let bytesUntilFault = Number.POSITIVE_INFINITY;
    const upstreams = [];
    const port = await listen((client) => {
      const upstream = connect(Number(target.port || 1433), target.hostname).on("error", () => {});
      upstreams.push(upstream);
      client.pipe(upstream).pipe(client);
      client.on("data", ({ length }) => {
        bytesUntilFault -= length;
        if (bytesUntilFault > 0) return;
        bytesUntilFault = Number.POSITIVE_INFINITY;
        breakLink(client);
      });
    });
    const url = Object.assign(new URL(target), { host: `127.0.0.1:${port}` });
    url.searchParams.set("statement_timeout", "1");
    const database = await openDatabase({ url: url.href });
    onTestFinished(async () => {
      await database.close();
      await created.drop();
    });
    const table = await createTable(database, columnsOf({ note: "text" }));

    bytesUntilFault = 100_000;
    expect(
      await failureOf(table.insert(times(2000, (index) => [`lost${index}`, "x".repeat(2000)]))),
    ).toMatchObject({ kind });
    for (const upstream of upstreams) upstream.destroy();
    await table.insert([["next", null]]);
    expect(await table.read()).toEqual([["next", null]]);
  });
});

for (const engine of ["postgres", "mariadb"] as const) {
  test.runIf(canStartServer(engine, "restart"))(`the pool recovers from a crash of ${engine}`, async () => {
    const server = await startServer(engine);
    onTestFinished(server.stop);
    const database = await openDatabase({ url: server.url });
    onTestFinished(() => database.close());
    const table = await createTable(database, []);
    await Promise.all(["a", "b", "c"].map((id) => table.insert([[id]])));

    let restart: Promise<void> | undefined;
    const interrupted = database.transaction(async (transaction) => {
      await transaction.execute(sql`DELETE FROM ${table.relation}`);
      restart = server.restart();
      await restart;
    });
    expect(await failureOf(interrupted)).toMatchObject({ kind: "unreachable" });
    await restart;
    await table.insert([["d"]]);
    expect((await table.read()).flat()).toEqual(["a", "b", "c", "d"]);
  });
}
