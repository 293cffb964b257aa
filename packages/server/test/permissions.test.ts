import { describe, expect, test } from "vitest";
import { schema } from "../src/graphql/schema.ts";
import { addInstance } from "./support/bench.ts";
import { bearer, connect, createToken, post } from "./support/clients.ts";
import { ADMIN_TOKEN, NO_POSTGRES, openFirn, PROBLEM } from "./support/firn.ts";

const PERMISSIONS = schema.getType("Permission").getValues();

/** The least that passes validation. */
function sampleOf(type) {
  if (type.ofType) return String(type).endsWith("!") ? sampleOf(type.ofType) : `[${sampleOf(type.ofType)}]`;
  if (type.getValues) return type.getValues()[0].name;
  if (!type.getFields) return '"x"';
  const fields = Object.values(type.getFields());
  return `{ ${type.isOneOf ? `${fields[0].name}: ${sampleOf(fields[0].type)}` : samplesOf(fields)} }`;
}

function samplesOf(fields) {
  const required = fields.filter((field) => String(field.type).endsWith("!"));
  return required.map((field) => `${field.name}: ${sampleOf(field.type)}`).join(" ");
}

const ROOT_FIELDS = ["Query", "Mutation", "Subscription"].flatMap((root) =>
  Object.values(schema.getType(root).getFields()).map(({ name, args, description }) => ({
    name,
    permission: /Needs `([\w:]+)`/.exec(description)?.[1],
    isStream: root === "Subscription",
    query: `${root.toLowerCase()} { ${name}${samplesOf(args).replace(/.+/, "($&)")} { __typename } }`,
  })),
);

async function listening(env) {
  const firn = await openFirn({ env });
  return { ...firn, url: (await firn.runtime.listen({ port: 0 })).url };
}

test("every root field names its permission", () => {
  expect(ROOT_FIELDS.length).toBeGreaterThan(30);
  expect(ROOT_FIELDS.filter((field) => !field.permission).map((field) => field.name)).toEqual([]);
});

describe.skipIf(NO_POSTGRES)("permissions", () => {
  test("every root field needs its own, and no other, alike over HTTP and sockets", async () => {
    const firn = await listening();
    for (const { name: needed, value } of PERMISSIONS) {
      const others = PERMISSIONS.map(({ name }) => name).filter((name) => name !== needed);
      for (const [permissions, isRefused] of [
        [others, true],
        [[needed], false],
      ]) {
        const { headers } = await createToken(firn, permissions);
        const client = connect(firn.url, headers);
        for (const { name, query, isStream } of ROOT_FIELDS.filter((field) => field.permission === value)) {
          const stream = client.iterate(query);
          const results = [(await stream.next()).value];
          await stream.return();
          if (!isStream) results.push((await post(firn.url, headers, query)).body);
          for (const { errors } of results)
            expect(errors?.[0].extensions.code === "FORBIDDEN", name).toBe(isRefused);
        }
      }
    }
  });

  test.for([{}, bearer("firn_wrong")])("nothing answers to %j, not even the schema", async (headers) => {
    const { url } = await listening();

    for (const { query } of [...ROOT_FIELDS, { query: "{ __schema { types { name } } }" }]) {
      const { status, body } = await post(url, headers, query);
      expect([status, body.data, body.errors[0].extensions.code]).toEqual([
        401,
        undefined,
        "UNAUTHENTICATED",
      ]);
    }
    await expect(connect(url, headers).results("{ __typename }")).rejects.toMatchObject({ code: 4403 });
  });

  test("a connection's account is shown only to those who manage connections", async () => {
    const firn = await listening();
    await addInstance(firn, { url: "acme" });
    const query = "{ instances { nodes { url user } } }";

    const { body } = await post(firn.url, (await createToken(firn, ["PROGRESS_READ"])).headers, query);

    expect(body.data.instances.nodes).toEqual([{ url: "https://acme.service-now.com", user: null }]);
    expect((await post(firn.url, bearer(ADMIN_TOKEN), query)).body.data.instances.nodes[0].user).toBe(
      "admin",
    );
  });

  test("a token cannot make a stronger one", async () => {
    const firn = await listening();
    const { headers } = await createToken(firn, ["USERS_MANAGE"]);

    const mutation = `mutation { createApiToken(input: { name: "more", permissions: [JOBS_RUN] }) { ${PROBLEM} } }`;

    expect((await post(firn.url, headers, mutation)).body.data.createApiToken.code).toBe("FORBIDDEN");
  });

  test("revoking a token closes its sockets, in another process too", async () => {
    const firn = await listening();
    const token = await createToken(firn, ["PROGRESS_READ"]);
    const stream = connect(firn.url, token.headers).iterate("subscription { jobListProgress { id } }");
    await stream.next();
    const closed = expect(stream.next()).rejects.toMatchObject({ code: 4403 });

    await (await openFirn({ stateUrl: firn.stateUrl })).call(
      `mutation { revokeApiToken(id: "${token.id}") { __typename } }`,
    );

    await closed;
    expect((await post(firn.url, token.headers, "{ workers { id } }")).status).toBe(401);
  });

  test("a token stops working when it expires", async () => {
    const firn = await listening();
    const { headers } = await createToken(firn, ["PROGRESS_READ"], new Date(Date.now() + 3000).toISOString());
    const status = async () => (await post(firn.url, headers, "{ workers { id } }")).status;

    expect(await status()).toBe(200);
    await expect.poll(status, { timeout: 20_000, interval: 250 }).toBe(401);
  });
});
