import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { expect, test } from "vitest";
import { basic, serve, twelveIncidents } from "./support.ts";

async function serveOAuth(settings = {}) {
  const served = await serve(twelveIncidents(), {
    oauth: { clientId: "firn", clientSecret: "s3", ...settings },
  });
  const token = async (form) => {
    const body = new URLSearchParams({ client_id: "firn", client_secret: "s3", ...form });
    return (await fetch(`${served.simulator.url}/oauth_token.do`, { method: "POST", body })).json();
  };
  const statusWith = async ({ access_token }) =>
    (await served.get("table/incident", {}, { headers: { authorization: `Bearer ${access_token}` } })).status;
  return { ...served, token, statusWith };
}

const DENIED = { error_description: "access_denied", error: "server_error" };

test("Basic needs the right password and the role, where an API key needs neither", async () => {
  const { get, simulator } = await serve(twelveIncidents(), { user: "ada", password: "pä:ss", apiKey: "k1" });
  const read = (headers) => get("table/incident", {}, { headers });
  expect((await read({})).status).toBe(200);
  expect(await read({ authorization: basic("ada", "wrong") })).toMatchObject({
    status: 401,
    body: { error: { message: "User Not Authenticated", detail: "Required to provide Auth information" } },
  });
  simulator.configure({ basicAuthRestricted: true });
  expect((await read({})).status).toBe(401);
  expect((await read({ authorization: "", "x-sn-apikey": "k1" })).status).toBe(200);
  expect((await read({ authorization: "", "x-sn-apikey": "k2" })).status).toBe(401);
});

test("a client's token works until it expires", async () => {
  const { token, statusWith, simulator, instance } = await serveOAuth({ reuseLiveToken: true });
  const issued = await token({ grant_type: "client_credentials" });
  expect(issued).toEqual({
    access_token: expect.any(String),
    token_type: "Bearer",
    scope: "useraccount",
    expires_in: 1800,
  });
  expect((await token({ grant_type: "client_credentials" })).access_token).toBe(issued.access_token);
  expect(await statusWith(issued)).toBe(200);
  instance.clockOffsetMs = 1_800_000;
  expect(await statusWith(issued)).toBe(401);
  expect(await token({ grant_type: "client_credentials", client_secret: "wrong" })).toEqual(DENIED);
  expect(simulator.counters.tokenRequests).toBe(3);
});

test("a password grant can be refreshed until its refresh token ends", async () => {
  const { token, statusWith, simulator } = await serveOAuth({ grants: ["password", "refresh_token"] });
  const login = { grant_type: "password", username: simulator.user, password: simulator.password };
  const issued = await token(login);
  const refresh = { grant_type: "refresh_token", refresh_token: issued.refresh_token };
  simulator.expireTokens();
  expect([await statusWith(issued), await statusWith(await token(refresh))]).toEqual([401, 200]);
  simulator.expireTokens({ refreshTokens: true });
  for (const form of [refresh, { ...login, password: "wrong" }, { grant_type: "client_credentials" }]) {
    expect(await token(form)).toEqual(DENIED);
  }
});

test.each([
  ["RS256", "rsa", { modulusLength: 2048 }],
  ["ES256", "ec", { namedCurve: "P-256" }],
])(
  "a JWT assertion in %s needs the right signature and claims, and works once",
  async (alg, type, options) => {
    const { publicKey, privateKey } = generateKeyPairSync(type, options);
    const { token, statusWith } = await serveOAuth({
      jwtPublicKey: publicKey.export({ type: "spki", format: "pem" }),
    });
    function grant(changes = {}, key = privateKey) {
      const claims = {
        aud: "firn",
        iss: "firn",
        sub: "admin",
        exp: Date.now() / 1000 + 300,
        jti: randomUUID(),
        ...changes,
      };
      const signed = [{ alg }, claims]
        .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
        .join(".");
      const signature = sign("sha256", Buffer.from(signed), { key, dsaEncoding: "ieee-p1363" }).toString(
        "base64url",
      );
      return {
        grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
        assertion: `${signed}.${signature}`,
      };
    }

    const valid = grant();
    expect(await statusWith(await token(valid))).toBe(200);
    const otherKey = generateKeyPairSync(type, options).privateKey;
    const wrongClaims = [{ exp: 1 }, { aud: "x" }, { iss: "x" }, { sub: "x" }].map((changes) =>
      grant(changes),
    );
    for (const form of [valid, grant({}, otherKey), ...wrongClaims, { ...valid, assertion: "not a token" }]) {
      expect(await token(form)).toEqual(DENIED);
    }
  },
);
