import { createPrivateKey, type KeyObject, randomUUID } from "node:crypto";
import { SignJWT } from "jose";
import { hasCode, Problem } from "../problem.ts";
import { isRecord, parseJson, resultOf } from "./answer.ts";
import type { Credentials, InstanceConnection } from "./connection.ts";
import type { Transport } from "./transport.ts";

type Headers = Record<string, string>;
type OAuthCredentials = Extract<Credentials, { clientId: string }>;

const TOKEN_TIMEOUT_MS = 30_000;
/** Long enough for the job to stop, so that its other requests do not lock the account. */
const REJECTION_MEMORY_MS = 10_000;
const EC_ALGORITHMS: Record<string, string> = { prime256v1: "ES256", secp384r1: "ES384", secp521r1: "ES512" };

const REMEDIES: Record<Credentials["method"], string> = {
  basic: "Check the user and password. Newer instances also require the role snc_basic_auth_api_access.",
  apiKey: "Check the API key, and that an access policy allows it on the Table API.",
  oauthClientCredentials:
    "Check the client's id and secret, that this grant is enabled, and that the client has an application user.",
  oauthPassword: "Check the client's id and secret, the user and password, and that this grant is enabled.",
  oauthJwtBearer:
    "Check the client's id and secret, the user, and the key against the instance's verifier map.",
};

/** Supplies the headers that sign a request in. All requests share one token, and one renewal of it. */
export class Authenticator {
  private current: Promise<Headers> | undefined;
  private refreshToken: string | undefined;
  private rejectedAtMs = 0;

  constructor(
    private readonly connection: InstanceConnection,
    private readonly transport: Transport,
  ) {}

  get canRenew(): boolean {
    return "clientId" in this.connection.credentials;
  }

  headers(): Promise<Headers> {
    if (Date.now() - this.rejectedAtMs < REJECTION_MEMORY_MS) throw this.rejection();
    this.current ??= this.signIn().catch((error) => {
      this.current = undefined;
      throw hasCode(error, "CREDENTIALS_REJECTED") ? this.reject(error) : error;
    });
    return this.current;
  }

  /** Drops headers that the instance refused, unless another request has already renewed them. */
  expire(refused: Promise<Headers>): void {
    if (this.current === refused) this.current = undefined;
  }

  reject(problem = this.rejection()): Problem {
    this.rejectedAtMs = Date.now();
    return problem;
  }

  private rejection(): Problem {
    const { url, credentials } = this.connection;
    const whose = "user" in credentials ? ` of "${credentials.user}"` : "";
    const message = `${url} rejected the credentials${whose}.`;
    return new Problem("CREDENTIALS_REJECTED", message, REMEDIES[credentials.method]);
  }

  private async signIn(): Promise<Headers> {
    const { credentials } = this.connection;
    if (credentials.method === "apiKey") return { "x-sn-apikey": credentials.apiKey };
    if (credentials.method === "basic") {
      return {
        authorization: `Basic ${Buffer.from(`${credentials.user}:${credentials.password}`).toString("base64")}`,
      };
    }
    const refresh = this.refreshToken && { grant_type: "refresh_token", refresh_token: this.refreshToken };
    const token =
      (refresh && (await this.requestToken(credentials, refresh))) ||
      (await this.requestToken(credentials, await firstGrant(credentials)));
    if (!token) throw this.rejection();
    return { authorization: `Bearer ${token}` };
  }

  /** Resolves to nothing when the grant is refused. */
  private async requestToken(client: OAuthCredentials, grant: Record<string, string>) {
    const answer = await this.transport.send({
      url: new URL(client.tokenUrl ?? "/oauth_token.do", this.connection.url),
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: String(
        new URLSearchParams({ ...grant, client_id: client.clientId, client_secret: client.clientSecret }),
      ),
      timeoutMs: TOKEN_TIMEOUT_MS,
    });
    if ([400, 401, 403].includes(answer.status)) return undefined;
    const json = parseJson(answer.body);
    if (!isRecord(json) || typeof json.access_token !== "string") {
      // Throws for what the instance did instead: a rate limit, hibernation, an outage.
      resultOf(answer, "an OAuth token");
      return undefined;
    }
    if (typeof json.refresh_token === "string") this.refreshToken = json.refresh_token;
    return json.access_token;
  }
}

async function firstGrant(credentials: OAuthCredentials): Promise<Record<string, string>> {
  switch (credentials.method) {
    case "oauthClientCredentials":
      return { grant_type: "client_credentials" };
    case "oauthPassword":
      return { grant_type: "password", username: credentials.user, password: credentials.password };
    case "oauthJwtBearer": {
      const key = readPrivateKey(credentials.privateKeyPem);
      const alg = EC_ALGORITHMS[key.asymmetricKeyDetails?.namedCurve ?? ""] ?? "RS256";
      const assertion = await new SignJWT({ sub: credentials.user, jti: randomUUID() })
        .setProtectedHeader({ alg, typ: "JWT", kid: credentials.keyId })
        .setIssuer(credentials.clientId)
        .setAudience(credentials.clientId)
        .setExpirationTime("5m")
        .sign(key);
      return { grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer", assertion };
    }
  }
}

function readPrivateKey(pem: string): KeyObject {
  try {
    return createPrivateKey(pem);
  } catch {
    const remedy = "Give an RSA or EC key in PEM form, without a passphrase.";
    throw new Problem("CREDENTIALS_REJECTED", "The private key for the JWT grant cannot be read.", remedy);
  }
}
