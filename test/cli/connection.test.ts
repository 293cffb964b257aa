import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runFirn, scratchDirectory } from "../support/firn.ts";
import { isOrderPage, serveSourceQuickly } from "./source.ts";

const MIRROR = ["mirror", "--tables", "u_order"];
const SHARDED = { ServiceNowMirror__Ingestion__ShardRowCountThreshold: "1" };

test("it signs in with an API key and with each OAuth grant", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const jwtPublicKey = publicKey.export({ type: "spki", format: "pem" });
  const oauth = { clientId: "firn", clientSecret: "s3cret", jwtPublicKey };
  const { simulator, variables } = await serveSourceQuickly({
    apiKey: "k3y",
    oauth,
    basicAuthRestricted: true,
  });
  const keyFile = join(scratchDirectory(), "key.pem");
  writeFileSync(keyFile, privateKey.export({ type: "pkcs8", format: "pem" }));

  const { FIRN_SN_USER, FIRN_SN_PASSWORD, ...anonymous } = variables;
  const client = { FIRN_SN_CLIENT_ID: "firn", FIRN_SN_CLIENT_SECRET: "s3cret" };
  for (const [grants, credentials] of [
    [[], { FIRN_SN_API_KEY: "k3y" }],
    [["client_credentials"], client],
    [["password"], { ...client, FIRN_SN_USER, FIRN_SN_PASSWORD }],
    [["jwt_bearer"], { ...client, FIRN_SN_USER, FIRN_SN_PRIVATE_KEY_FILE: keyFile }],
  ]) {
    simulator.configure({ oauth: { ...oauth, grants } });
    expect(await runFirn(MIRROR, { ...anonymous, ...credentials }), `${grants}`).toMatchObject({ status: 0 });
  }
}, 240_000);

test("--node spreads the shards, and debug lines name each call's node", async () => {
  const { simulator, variables } = await serveSourceQuickly({ nodes: 2 });
  const [, node] = simulator.nodeUrls;
  const { status, stderr } = await runFirn([...MIRROR, "--node", node, "--log-level", "debug"], {
    ...variables,
    ...SHARDED,
  });
  expect(new Set(simulator.requests.filter(isOrderPage).map((request) => request.node))).toEqual(
    new Set([0, 1]),
  );
  expect(stderr).toMatch(new RegExp(`DEBUG .*phase=datacopy table=u_order shard=\\d+ node=${node} worker=`));
  expect(status).toBe(0);
});

test.each([
  ["the instance's budget", { FIRN_MAX_CONCURRENT_REQUESTS: "2" }],
  ["the process's own limit", { FIRN_WORKER_REQUESTS: "2" }],
])("%s bounds the requests of four shards", async (_limit, limit) => {
  const { simulator, variables } = await serveSourceQuickly({ rowLatencyMs: 6 });
  expect((await runFirn(MIRROR, { ...variables, ...SHARDED, ...limit })).status).toBe(0);
  expect(simulator.counters.peakConcurrency).toBe(2);
});

test("a private CA is trusted only when it is named, here through a proxy", async () => {
  const [keyFile, certFile] = ["key.pem", "cert.pem"].map((name) => join(scratchDirectory(), name));
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...selfSigned.split(" "), "-keyout", keyFile, "-out", certFile], {
    stdio: "ignore",
  });
  const tls = { key: readFileSync(keyFile, "utf8"), cert: readFileSync(certFile, "utf8") };
  const { simulator, variables } = await serveSourceQuickly({ tls });

  const { host, port } = new URL(simulator.url);
  const tunnels = new Set();
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.add(request.url);
    const upstream = connect(Number(port), "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    socket.on("error", () => upstream.destroy()).pipe(upstream);
    upstream.on("error", () => socket.destroy()).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());

  expect(await runFirn(MIRROR, variables)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/certificate/),
  });
  const flags = ["--ca-file", certFile, "--proxy", `http://127.0.0.1:${proxy.address().port}`];
  expect(await runFirn([...MIRROR, ...flags], variables)).toMatchObject({ status: 0 });
  expect([...tunnels]).toEqual([host]);

  tunnels.clear();
  expect(await runFirn([...MIRROR, "--proxy", "none"], variables)).toMatchObject({ status: 0 });
  expect([...tunnels]).toEqual([]);
});
