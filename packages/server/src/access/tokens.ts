import { createHash, randomBytes } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { checkedName } from "../connections/saved.ts";
import { DAY_MS, HOUR_MS } from "../durations.ts";
import { invalidInput, notFound } from "../problem.ts";
import { publish } from "../state/events.ts";
import type { Prisma, Token, TokenKind, User } from "../state/models.ts";
import type { Transaction } from "../state/sql.ts";
import type { State } from "../state/state.ts";
import { Attempts } from "./attempts.ts";
import {
  forbidden,
  LOCAL_ADMIN,
  PERMISSIONS,
  type Permission,
  ROLE_PERMISSIONS,
  type Viewer,
} from "./permissions.ts";

export const SESSION_MS = 7 * DAY_MS;
/** The provider is asked again this soon, so that leaving a group has an effect. */
const SINGLE_SIGN_ON_MS = 12 * HOUR_MS;
const API_TOKEN_MS = 365 * DAY_MS;
const SETUP_MS = DAY_MS;
/** Spares a busy script a write for each request. */
const USE_PRECISION_MS = 60_000;

export interface IssuedToken {
  token: Token;
  secret: string;
}

interface ApiTokenInput {
  name: string;
  permissions: Permission[];
  /** Null for never. */
  expiresAt?: Date | null;
}

const newSecret = () => `firn_${randomBytes(32).toString("base64url")}`;

/** Secrets are random and long, so a fast hash keeps them as safe as a slow one. */
const hashOf = (secret: string) => createHash("sha256").update(secret).digest("hex");

function unexpired(kind: TokenKind, secret: string): Prisma.TokenWhereInput {
  return { kind, secretHash: hashOf(secret), OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] };
}

/** API tokens, browser sessions and the first admin's link. Only their hashes are stored. */
export class Tokens {
  /** For other commands on this machine. It lives in memory, and dies with the process. */
  readonly localSecret = newSecret();
  readonly #plannedLookups = new Map<string, Promise<Viewer | null>>();
  readonly #admins = new Map([[hashOf(this.localSecret), LOCAL_ADMIN]]);
  readonly #attempts = new Attempts(100, "tokens");

  constructor(
    private readonly state: State,
    adminSecret: string | undefined,
  ) {
    if (adminSecret) this.#admins.set(hashOf(adminSecret), { ...LOCAL_ADMIN, channel: "ADMIN_TOKEN" });
  }

  /**
   * Only FIRN_ADMIN_TOKEN is chosen by a person, and could be guessed. So an address that has had its guesses loses that
   * one, and keeps the use of the tokens that Firn made: many callers can share an address.
   */
  async viewerOfPresented(secret: string, address = ""): Promise<Viewer | null> {
    const viewer = await this.viewerOf("API", secret);
    if (!viewer || viewer.channel === "ADMIN_TOKEN") this.#attempts.check(address);
    if (!viewer) this.#attempts.count(address, hashOf(secret));
    return viewer;
  }

  /** Callers that come at once share a lookup. None joins one that has begun, and so could miss a revocation. */
  viewerOf(kind: "API" | "SESSION", secret: string): Promise<Viewer | null> {
    const key = `${kind} ${hashOf(secret)}`;
    const begin = () => {
      this.#plannedLookups.delete(key);
      return this.#lookUp(kind, secret);
    };
    const lookup = this.#plannedLookups.get(key) ?? setImmediate().then(begin);
    this.#plannedLookups.set(key, lookup);
    return lookup;
  }

  async #lookUp(kind: "API" | "SESSION", secret: string): Promise<Viewer | null> {
    const admin = kind === "API" && this.#admins.get(hashOf(secret));
    if (admin) return admin;
    const token = await this.state.db.token.findFirst({
      where: unexpired(kind, secret),
      include: { user: true },
    });
    if (!token) return null;
    const { id, name, user, lastUsedAt, expiresAt } = token;
    if (kind === "API" && Date.now() - (lastUsedAt?.getTime() ?? 0) > USE_PRECISION_MS) {
      await this.state.db.token.updateMany({ where: { id }, data: { lastUsedAt: new Date() } });
    }
    const ceiling = user ? ROLE_PERMISSIONS[user.role] : PERMISSIONS;
    const permissions = ceiling.filter((held) => kind === "SESSION" || token.permissions.includes(held));
    const channel = kind === "API" ? "API_TOKEN" : "SESSION";
    return { name, user, permissions, channel, tokenId: id, expiresAt };
  }

  async createApiToken(
    creator: Viewer,
    { name, permissions, expiresAt = new Date(Date.now() + API_TOKEN_MS) }: ApiTokenInput,
  ): Promise<IssuedToken> {
    const excess = permissions.find((permission) => !creator.permissions.includes(permission));
    if (excess) throw forbidden(excess);
    if (permissions.length === 0) throw invalidInput("That token could do nothing.", "Give it a permission.");
    if (expiresAt && expiresAt <= new Date())
      throw invalidInput("That token has expired already.", "Give a later time.");
    const owned = { name: checkedName(name), userId: creator.user?.id, expiresAt };
    return this.#issue({ ...owned, kind: "API", permissions: [...new Set(permissions)] });
  }

  async revokeApiToken(id: string): Promise<{ id: string }> {
    if ((await this.#revoke({ id, kind: "API" })) === 0) throw notFound("API token", id);
    return { id };
  }

  async openSession(user: User): Promise<string> {
    const expiresAt = new Date(Date.now() + (user.externalId ? SINGLE_SIGN_ON_MS : SESSION_MS));
    await this.state.db.user.updateMany({ where: { id: user.id }, data: { lastSignInAt: new Date() } });
    return (await this.#issue({ kind: "SESSION", name: user.username, userId: user.id, expiresAt })).secret;
  }

  async endSession(secret: string): Promise<void> {
    await this.#revoke({ kind: "SESSION", secretHash: hashOf(secret) });
  }

  async issueSetupSecret(): Promise<string> {
    return (await this.#issue({ kind: "SETUP", name: "setup", expiresAt: new Date(Date.now() + SETUP_MS) }))
      .secret;
  }

  async isSetupSecret(secret: string, db: Transaction = this.state.db): Promise<boolean> {
    return (await db.token.count({ where: unexpired("SETUP", secret) })) > 0;
  }

  async #issue(data: Omit<Prisma.TokenUncheckedCreateInput, "secretHash">): Promise<IssuedToken> {
    const secret = newSecret();
    const token = await this.state.db.token.create({
      data: { permissions: [], ...data, secretHash: hashOf(secret) },
    });
    return { token, secret };
  }

  async #revoke(where: Prisma.TokenWhereInput): Promise<number> {
    const { db } = this.state;
    const { count } = await db.token.deleteMany({ where });
    if (count > 0) await publish(db, { type: "access" });
    return count;
  }
}
