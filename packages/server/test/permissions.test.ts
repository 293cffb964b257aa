import { getNamedType, isObjectType, isUnionType } from "graphql";
import { describe, expect, test } from "vitest";
import { ROLE_PERMISSIONS } from "../src/access/permissions.ts";
import { schema } from "../src/graphql/schema.ts";
import { Gatekeeper } from "../src/http/gatekeeper.ts";
import { findRoute } from "../src/http/route.ts";
import { routesOf } from "../src/http/routes.ts";
import { addInstance } from "./support/bench.ts";
import { bearer, connect, createToken, post, send } from "./support/clients.ts";
import { ADMIN_TOKEN, NO_POSTGRES, openFirn, PROBLEM } from "./support/firn.ts";

const FOLLOW = "subscription { jobListProgress { id } }";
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

const ruleOf = (field) => field.extensions.pothosOptions?.authScopes?.permission;

/** The types that can be reached from the roots through fields that need no more than this permission. */
function typesOpenTo(permission) {
  const types = new Set([schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()]);
  for (const type of types) {
    const fields = Object.values(type.getFields?.() ?? {}).filter(
      (it) => (ruleOf(it) ?? permission) === permission,
    );
    for (const next of isUnionType(type) ? type.getTypes() : fields.map((field) => getNamedType(field.type)))
      types.add(next);
  }
  return types;
}

const FIELDS = Object.values(schema.getTypeMap())
  .filter(isObjectType)
  .flatMap((type) =>
    Object.values(type.getFields()).map((field) => ({ ...field, path: `${type}.${field.name}` })),
  );

test("every field has the rule that its description names", () => {
  const wrong = FIELDS.filter((field) => ruleOf(field) !== /Needs `([\w:]+)`/.exec(field.description)?.[1]);
  expect(wrong.map(({ path }) => path)).toEqual([]);
});

test("no way around a rule leads a viewer to records, users or alert channels", () => {
  const open = typesOpenTo("progress:read");
  const guarded = FIELDS.filter(
    (field) => !field.path.startsWith("Mutation.") && /records|manage/.test(ruleOf(field)),
  )
    .map((field) => getNamedType(field.type))
    .flatMap((type) => [type, getNamedType(type.getFields?.().nodes?.type)])
    .filter(isObjectType);

  expect(guarded.length).toBeGreaterThan(15);
  // A viewer sees its own user.
  expect([...new Set(guarded.filter((type) => open.has(type)))].map(String)).toEqual(["User"]);
});

/** A request for each route, and who gets past its door. */
const ROUTES = {
  "GET /healthz": "anyone",
  "GET /readyz": "anyone",
  "GET /metrics": "VIEWER",
  "GET /graphql?query={__typename}": "VIEWER",
  "POST /topics/x": "nobody",
  "GET /auth/session": "anyone",
  "POST /auth/setup": "anyone",
  "POST /auth/sign-in": "anyone",
  "GET /auth/sso/callback": "anyone",
  "GET /auth/sso": "anyone",
  "GET /exports/jobs/x/log.txt": "VIEWER",
  "GET /exports/reports/x.json": "VIEWER",
  "GET /exports/jobs/x/row-failures.csv": "OPERATOR",
  "GET /exports/archives/x/files/x": "OPERATOR",
  "GET /exports/archives/x/tables/x.csv": "OPERATOR",
  "POST /auth/sign-out": "anyone",
};
const RANKS = ["anyone", "VIEWER", "OPERATOR", "ADMIN", "nobody"];

describe.skipIf(NO_POSTGRES)("permissions", () => {
  test("every route and every root field lets in the roles that it should, and no others", async () => {
    // Any server of ours will do for a provider that cannot be used.
    const provider = {
      FIRN_OIDC_ISSUER: (await listening()).url,
      FIRN_OIDC_CLIENT_ID: "x",
      FIRN_OIDC_ADMIN_GROUPS: "x",
    };
    const { url, runtime } = await listening(provider);
    const { services } = runtime;
    const gatekeeper = new Gatekeeper(services, "localhost");
    await gatekeeper.lines.stop();
    const routes = routesOf(services, undefined, gatekeeper);
    const requests = Object.keys(ROUTES).map((line) => line.split(" "));
    const walked = requests.map(([method, url]) => findRoute(routes, { method, url }));
    expect(routes.filter((route) => !walked.includes(route)).map(({ path }) => path)).toEqual([]);

    for (const role of RANKS.slice(0, -1)) {
      const user =
        role !== "anyone" && (await services.state.db.user.create({ data: { username: role, role } }));
      const headers = user ? { cookie: `firn_session=${await services.tokens.openSession(user)}` } : {};
      for (const { name, query, permission } of user ? ROOT_FIELDS.filter((field) => !field.isStream) : []) {
        const { errors } = (await post(url, headers, query)).body;
        expect(errors?.[0].extensions.code === "FORBIDDEN", `${role} ${name}`).toBe(
          !ROLE_PERMISSIONS[role].includes(permission),
        );
      }
      for (const [method, path] of requests) {
        const { status } = await send(url + path, { method, headers });
        const isRefused = RANKS.indexOf(role) < RANKS.indexOf(ROUTES[`${method} ${path}`]);
        expect([401, 403].includes(status), `${role} ${path} ${status}`).toBe(isRefused);
        expect(status, path).toBeLessThan(500);
      }
    }
  });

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
    const stream = connect(firn.url, token.headers).iterate(FOLLOW);
    await stream.next();
    const closed = expect(stream.next()).rejects.toMatchObject({ code: 4403 });

    await (await openFirn({ stateUrl: firn.stateUrl })).call(
      `mutation { revokeApiToken(id: "${token.id}") { __typename } }`,
    );

    await closed;
    expect((await post(firn.url, token.headers, "{ workers { id } }")).status).toBe(401);
  });

  test("a token stops working when it expires, and its sockets close", async () => {
    const firn = await listening();
    const { headers } = await createToken(firn, ["PROGRESS_READ"], new Date(Date.now() + 3000).toISOString());
    const status = async () => (await post(firn.url, headers, "{ workers { id } }")).status;

    expect(await status()).toBe(200);
    const stream = connect(firn.url, headers).iterate(FOLLOW);
    await stream.next();

    await expect(stream.next()).rejects.toMatchObject({ code: 4403 });
    expect(await status()).toBe(401);
  });

  test("a token expires in a year, unless it is asked never to", async () => {
    const firn = await listening();
    await createToken(firn, ["PROGRESS_READ"]);
    await createToken(firn, ["PROGRESS_READ"], null);

    const [endless, usual] = (await firn.call("{ apiTokens { nodes { expiresAt } } }")).nodes;

    expect((Date.parse(usual.expiresAt) - Date.now()) / 86_400_000).toBeCloseTo(365, 1);
    expect(endless.expiresAt).toBeNull();
  });

  test("revoking a token ends its event streams", async () => {
    const firn = await listening();
    const { id, headers } = await createToken(firn, ["PROGRESS_READ"]);
    const events = await fetch(`${firn.url}/graphql?query=${FOLLOW}`, {
      headers: { ...headers, accept: "text/event-stream" },
    });
    const ended = expect(events.text()).rejects.toThrow("terminated");

    await firn.call(`mutation { revokeApiToken(id: "${id}") { __typename } }`);

    await ended;
  });
});
