import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { rootCertificates } from "node:tls";
import { describe, expect, onTestFinished, test } from "vitest";
import { openArchiveReader } from "../../../test/support/compare.ts";
import { addArchive, addInstance, instanceOf, setUp, simulate } from "./support/bench.ts";
import { freshDatabase, NO_POSTGRES, openFirn, PROBLEM } from "./support/firn.ts";

const pem = (type) => ({ type, format: "pem" });
const keys = generateKeyPairSync("rsa", {
  modulusLength: 2048,
  publicKeyEncoding: pem("spki"),
  privateKeyEncoding: pem("pkcs8"),
});
const login = { user: "admin", password: "planted-password" };
const client = { clientId: "firn", clientSecret: "planted-client-secret" };
const CREDENTIALS = {
  basic: login,
  apiKey: { apiKey: "planted-api-key" },
  oauthClientCredentials: client,
  oauthPassword: { ...client, ...login },
  oauthJwtBearer: { ...client, user: "admin", privateKeyPem: keys.privateKey },
};
const ACCEPTING = { ...login, apiKey: "planted-api-key", oauth: { ...client, jwtPublicKey: keys.publicKey } };

const mutate = ({ call }, name, id) => call(`mutation { ${name}(id: "${id}") { __typename ${PROBLEM} } }`);

function update({ call }, type, id, input) {
  const query = `mutation ($input: Update${type}Input!) { update${type}(id: "${id}", input: $input) { ... on ${type} { name } ${PROBLEM} } }`;
  return call(query, { input });
}

function ensure({ call }, type, input) {
  return call(
    `mutation ($input: Ensure${type}Input!) { ensure${type}(input: $input) { ... on ${type} { id } ${PROBLEM} } }`,
    { input },
  );
}

/** Forwards to one simulator, and nowhere else. */
async function startProxy({ url }) {
  const { hostname: host, port } = new URL(url);
  const logins = [];
  const proxy = createServer((incoming, outgoing) => {
    logins.push(incoming.headers["proxy-authorization"]);
    const path = incoming.url.replace(url, "");
    incoming.pipe(
      request({ host, port, path, headers: incoming.headers }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  }).on("connect", (incoming, socket) => {
    logins.push(incoming.headers["proxy-authorization"]);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket
      .on("error", () => {})
      .pipe(connect({ host, port }).on("error", () => {}))
      .pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close());
  return { address: `127.0.0.1:${proxy.address().port}`, logins };
}

describe.skipIf(NO_POSTGRES)("a connection to an instance", () => {
  test("signs in by each method and through a proxy, and no secret comes back or is stored readably", async () => {
    const bench = await setUp({ u_a: 3 }, { conditions: ACCEPTING });
    const proxy = await startProxy(bench.simulator);
    const answers = [];
    for (const [method, fields] of Object.entries(CREDENTIALS)) {
      const input = {
        url: bench.simulator.url,
        credentials: { [method]: fields },
        proxyUrl: `http://me:planted-proxy@${proxy.address}`,
      };
      const { id } = await addInstance(bench, input);
      expect(await mutate(bench, "testInstance", id), method).toEqual({ __typename: "ConnectionTest" });
      const job = await bench.ended((await bench.tryStart(["u_a"], { instanceId: id })).job.id);
      expect(job.state, method).toBe("COMPLETE");
      answers.push(job, await bench.log(job.id));
    }
    expect(new Set(proxy.logins)).toEqual(new Set([`Basic ${btoa("me:planted-proxy")}`]));

    const { data } = await bench.runtime.execute({
      query: `{ instances { nodes { name url nodeUrls authMethod user clientId tokenUrl proxyUrl caPem } } archives { nodes { name displayUrl } } }`,
    });
    const malformed = await bench.runtime.execute({
      query: "mutation ($input: AddInstanceInput!) { addInstance(input: $input) { __typename } }",
      variables: {
        input: { credentials: { basic: { password: "planted; secret" }, apiKey: { apiKey: ["planted"] } } },
      },
    });
    const reader = await openArchiveReader(bench.stateUrl);
    const stored = await reader.query(
      'SELECT i::text FROM firn."Instance" i UNION ALL SELECT a::text FROM firn."Archive" a',
    );
    await reader.close();

    expect(data.instances.nodes).toHaveLength(6);
    expect(malformed.errors[0].message).toContain("got invalid value");
    const everything = JSON.stringify([answers, data, malformed, stored, bench.logged]);
    for (const secret of ["planted", "PRIVATE KEY", `:${new URL(bench.archiveUrl).password}@`])
      expect(everything).not.toContain(secret);
  });

  test.for([
    { url: "other" },
    { nodeUrls: ["acme-2"] },
    { proxyUrl: "http://proxy.example" },
    { caPem: rootCertificates[0] },
  ])("needs its secret again for a new place (%#)", async (change) => {
    const firn = await openFirn();
    const { id } = await addInstance(firn, { url: "acme" });

    expect(await update(firn, "Instance", id, change)).toMatchObject({ code: "SECRET_REQUIRED" });
    expect(await update(firn, "Instance", id, { ...change, credentials: { basic: login } })).toHaveProperty(
      "name",
    );
    expect(await update(firn, "Instance", id, { ...change, name: "renamed" })).toEqual({ name: "renamed" });
  });

  test("is refused with a cause when it cannot work", async () => {
    const firn = await openFirn();
    for (const [input, code] of [
      [{ url: "http://acme.example" }, "INVALID_URL"],
      [{ url: "" }, "INVALID_URL"],
      [{ nodeUrls: ["http://node.example"] }, "INVALID_URL"],
      [{ proxyUrl: "proxy:3128" }, "INVALID_URL"],
      [
        { credentials: { oauthClientCredentials: { ...client, tokenUrl: "http://tokens.example" } } },
        "INVALID_URL",
      ],
      [{ credentials: { basic: { user: "admin", password: "" } } }, "INVALID_INPUT"],
      [
        { credentials: { oauthJwtBearer: { ...client, user: "admin", privateKeyPem: "no key" } } },
        "INVALID_INPUT",
      ],
      [{ caPem: "no certificate" }, "INVALID_INPUT"],
      [{ caPem: `${rootCertificates[0]}\n${keys.privateKey}` }, "INVALID_INPUT"],
      [{ name: " " }, "INVALID_INPUT"],
    ]) {
      expect(await addInstance(firn, { url: "acme", ...input }), JSON.stringify(input)).toMatchObject({
        code,
      });
    }
  });

  test("has a name of its own, by which it is found", async () => {
    const firn = await openFirn();
    const [first, second] = [
      await addInstance(firn, { url: "acme" }),
      await addInstance(firn, { url: "acme" }),
    ];

    expect([first.name, second.name]).toEqual(["acme.service-now.com", "acme.service-now.com 2"]);
    expect(await addInstance(firn, { url: "acme", name: first.name })).toMatchObject({ code: "NAME_TAKEN" });
    expect(await firn.call(`{ instance(name: "${second.name}") { id } }`)).toEqual({ id: second.id });
  });

  test("is found or added by URL and account, and a mistyped password never replaces a good one", async () => {
    const firn = await openFirn();
    const simulator = await simulate(instanceOf({}), ACCEPTING);
    const withPassword = (password) =>
      ensure(firn, "Instance", {
        url: `${simulator.url}/nav_to.do`,
        credentials: { basic: { user: "admin", password } },
      });
    expect(await ensure(firn, "Instance", { url: simulator.url })).toMatchObject({ code: "SECRET_REQUIRED" });
    const { id } = await withPassword(login.password);

    expect(await withPassword("mistyped")).toMatchObject({ code: "CREDENTIALS_REJECTED" });
    expect(await mutate(firn, "testInstance", id)).toEqual({ __typename: "ConnectionTest" });
    simulator.configure({ password: "rotated" });
    expect(await mutate(firn, "testInstance", id)).toMatchObject({ code: "CREDENTIALS_REJECTED" });
    expect(await withPassword("rotated")).toEqual({ id });
    expect(await ensure(firn, "Instance", { url: simulator.url })).toEqual({ id });
    expect(await mutate(firn, "testInstance", id)).toEqual({ __typename: "ConnectionTest" });
  });
});

describe.skipIf(NO_POSTGRES)("a connection to an archive", () => {
  test("is found or added by URL, and tested", async () => {
    const firn = await openFirn();
    const url = await freshDatabase();
    const { id } = await ensure(firn, "Archive", { url });

    expect(await ensure(firn, "Archive", { url })).toEqual({ id });
    expect(await ensure(firn, "Archive", { url: `${url}_missing` })).toMatchObject({
      code: "ARCHIVE_DENIED",
    });
    expect(await addArchive(firn, { url: `${url}?sslrootcert=ca.pem` })).toMatchObject({
      code: "INVALID_URL",
    });
    expect(
      (await firn.call(`mutation { testArchive(id: "${id}") { ... on ConnectionTest { summary } } }`))
        .summary,
    ).toMatch(/^PostgreSQL/);
  });

  test("takes rows from another instance only after it is rebound", async () => {
    const bench = await setUp({ u_a: 3 });
    await bench.ended(await bench.start(["u_a"]));
    const instanceId = (await addInstance(bench, { url: (await simulate(bench.instance)).url })).id;
    const { id } = (await bench.tryStart(["u_a"], { instanceId })).job;
    expect((await bench.ended(id)).problem.code).toBe("ARCHIVE_OF_OTHER_INSTANCE");

    await bench.call(
      `mutation { rebindArchive(id: "${bench.archiveId}", instanceId: "${instanceId}") { __typename } }`,
    );
    await bench.act("resumeJob", id);

    expect((await bench.ended(id)).state).toBe("COMPLETE");
  });
});

test.skipIf(NO_POSTGRES)(
  "connections stay while an unfinished job needs them, and then live on in its history",
  async () => {
    const bench = await setUp({ u_a: 1 }, { worker: null });
    const { instanceId, archiveId } = bench;
    const id = await bench.start(["u_a"]);
    const removeBoth = async () => [
      await mutate(bench, "removeInstance", instanceId),
      await mutate(bench, "removeArchive", archiveId),
    ];

    expect(await removeBoth()).toMatchObject([{ code: "IN_USE" }, { code: "IN_USE" }]);
    expect(await update(bench, "Archive", archiveId, { url: `${bench.archiveUrl}_other` })).toMatchObject({
      code: "IN_USE",
    });
    expect(
      await update(bench, "Instance", instanceId, { url: "other", credentials: { basic: login } }),
    ).toMatchObject({ code: "IN_USE" });
    await bench.act("cancelJob", id);
    expect(await removeBoth()).toEqual([{ __typename: "Removal" }, { __typename: "Removal" }]);

    expect(await bench.call("{ instances { nodes { id } } }")).toEqual({ nodes: [] });
    expect(await bench.call(`{ job(id: "${id}") { instance { url isRemoved } } }`)).toEqual({
      instance: { url: bench.simulator.url, isRemoved: true },
    });
    expect(await bench.act("restartJob", id)).toMatchObject({ code: "NOT_FOUND" });
  },
);
