import type { IncomingMessage, ServerResponse } from "node:http";
import { z } from "zod";
import { SignInAttempts } from "../access/attempts.ts";
import type { Viewer } from "../access/permissions.ts";
import { normalizeUsername } from "../access/users.ts";
import { ServerProblem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { User } from "../state/models.ts";
import type { Gatekeeper } from "./gatekeeper.ts";
import { readJson, sendJson } from "./json.ts";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const login = z.object({ username: z.string(), password: z.string() });
const setup = login.extend({ token: z.string() });

/** The routes by which a browser gets and loses its cookie, by method and path. */
export function signInRoutes({ users, tokens }: Services, gatekeeper: Gatekeeper): Record<string, Handler> {
  const attempts = new SignInAttempts();

  async function describe(response: ServerResponse, viewer: Viewer | null): Promise<void> {
    sendJson(response, 200, {
      viewer: viewer && {
        name: viewer.name,
        role: viewer.user?.role ?? null,
        permissions: viewer.permissions,
      },
      needsSetup: await users.needsSetup(),
    });
  }

  async function welcome(request: IncomingMessage, response: ServerResponse, user: User): Promise<void> {
    const session = await tokens.openSession(user);
    response.setHeader("set-cookie", gatekeeper.cookieFor(request, session));
    await describe(response, await tokens.viewerOf("SESSION", session));
  }

  return {
    "GET /auth/session": async (request, response) => describe(response, await gatekeeper.identify(request)),

    "POST /auth/setup": async (request, response) => {
      const body = await readJson(request, setup);
      await welcome(request, response, await users.addFirstAdmin(body.token, body));
    },

    "POST /auth/sign-in": async (request, response) => {
      const body = await readJson(request, login);
      const key = `${request.socket.remoteAddress} ${normalizeUsername(body.username)}`;
      attempts.begin(key);
      const user = await users.verify(body);
      if (!user) {
        const remedy = "Try again, or ask an admin for a new password.";
        throw new ServerProblem("UNAUTHENTICATED", "The user name or the password is wrong.", remedy);
      }
      attempts.succeed(key);
      await welcome(request, response, user);
    },

    "POST /auth/sign-out": async (request, response) => {
      const session = gatekeeper.sessionOf(request);
      if (session) await tokens.endSession(session);
      response.setHeader("set-cookie", gatekeeper.cookieFor(request, null));
      await describe(response, null);
    },
  };
}
