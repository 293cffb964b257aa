import { randomBytes } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { json, type Reply, replies } from "../api/replies.ts";
import type { Conditions, OAuthSettings } from "../conditions.ts";
import { verifiedClaims } from "./jwt.ts";

const JWT_BEARER = "urn:ietf:params:oauth:grant-type:jwt-bearer";

const newToken = () => randomBytes(32).toString("base64url");

/** Checks credentials, and issues OAuth tokens that hold on every node. */
export class Authority {
  readonly #expiryMsByToken = new Map<string, number>();
  readonly #refreshTokens = new Set<string>();
  readonly #usedAssertionIds = new Set<string>();

  constructor(
    private readonly conditions: Conditions,
    private readonly nowMs: () => number,
  ) {}

  accepts(headers: IncomingHttpHeaders): boolean {
    const { user, password, apiKey, basicAuthRestricted } = this.conditions;
    if (apiKey !== undefined && headers["x-sn-apikey"] === apiKey) return true;
    const [scheme = "", credentials = ""] = headers.authorization?.split(" ") ?? [];
    if (scheme.toLowerCase() === "bearer")
      return (this.#expiryMsByToken.get(credentials) ?? 0) > this.nowMs();
    if (scheme.toLowerCase() !== "basic" || basicAuthRestricted) return false;
    return Buffer.from(credentials, "base64").toString() === `${user}:${password}`;
  }

  expireTokens({ refreshTokens = false } = {}): void {
    this.#expiryMsByToken.clear();
    if (refreshTokens) this.#refreshTokens.clear();
  }

  /** Every failure gets the same answer, whatever its cause. */
  issueToken(headers: IncomingHttpHeaders, body: string): Reply {
    const { oauth } = this.conditions;
    const form = new URLSearchParams(body);
    const isForm = headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
    if (!oauth || !isForm || !this.#isClient(oauth, headers, form) || !this.#isGranted(oauth, form)) {
      return replies.tokenDenied();
    }

    const grant = form.get("grant_type");
    let refreshToken = grant === "refresh_token" ? form.get("refresh_token") : null;
    if (grant === "password") refreshToken = newToken();
    if (refreshToken) this.#refreshTokens.add(refreshToken);

    const nowMs = this.nowMs();
    const live = oauth.reuseLiveToken
      ? [...this.#expiryMsByToken].find(([, expiryMs]) => expiryMs > nowMs)
      : undefined;
    const [token, expiryMs] = live ?? [newToken(), nowMs + (oauth.tokenLifetimeSeconds ?? 1800) * 1000];
    this.#expiryMsByToken.set(token, expiryMs);
    return json(200, {
      access_token: token,
      refresh_token: refreshToken ?? undefined,
      scope: "useraccount",
      token_type: "Bearer",
      expires_in: Math.floor((expiryMs - nowMs) / 1000),
    });
  }

  #isClient({ clientId, clientSecret }: OAuthSettings, headers: IncomingHttpHeaders, form: URLSearchParams) {
    if (form.get("client_id") === clientId && form.get("client_secret") === clientSecret) return true;
    return headers.authorization === `Basic ${Buffer.from(`${clientId}:${clientSecret}`).toString("base64")}`;
  }

  #isGranted(oauth: OAuthSettings, form: URLSearchParams): boolean {
    const grantType = form.get("grant_type");
    const grant = grantType === JWT_BEARER ? "jwt_bearer" : grantType;
    if (oauth.grants && !oauth.grants.some((enabled) => enabled === grant)) return false;
    switch (grantType) {
      case "client_credentials":
        return true;
      case "password":
        return (
          form.get("username") === this.conditions.user && form.get("password") === this.conditions.password
        );
      case "refresh_token":
        return this.#refreshTokens.has(form.get("refresh_token") ?? "");
      case JWT_BEARER:
        return this.#isValidAssertion(oauth, form.get("assertion") ?? "");
      default:
        return false;
    }
  }

  #isValidAssertion({ clientId, jwtPublicKey }: OAuthSettings, assertion: string): boolean {
    const { aud, iss, sub, exp, jti } = (jwtPublicKey && verifiedClaims(assertion, jwtPublicKey)) || {};
    if (aud !== clientId || iss !== clientId || sub !== this.conditions.user) return false;
    if (typeof exp !== "number" || exp * 1000 <= this.nowMs()) return false;
    if (typeof jti !== "string" || this.#usedAssertionIds.has(jti)) return false;
    this.#usedAssertionIds.add(jti);
    return true;
  }
}
