import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { createClient } from "graphql-ws";
import { onTestFinished } from "vitest";
import WebSocket from "ws";

export const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** Unlike `fetch`, it lets a test set Host and Origin. */
export async function send(url, { body, headers, method = body ? "POST" : "GET" } = {}) {
  const sent = request(url, { method, headers: { "content-type": "application/json", ...headers } });
  const [response] = await once(sent.end(body && JSON.stringify(body)), "response");
  const content = await text(response);
  const isJson = response.headers["content-type"]?.includes("json");
  return {
    status: response.statusCode,
    headers: response.headers,
    body: isJson ? JSON.parse(content) : content,
  };
}

export const post = (url, headers, query, variables) =>
  send(`${url}/graphql`, { headers, body: { query, variables } });

/** The stock graphql-ws client. */
export function connect(url, connectionParams, headers = {}) {
  class WithHeaders extends WebSocket {
    constructor(address, protocol) {
      super(address, protocol, { headers });
    }
  }
  const client = createClient({
    url: `${url.replace("http", "ws")}/graphql`,
    webSocketImpl: WithHeaders,
    connectionParams,
    retryAttempts: 0,
  });
  onTestFinished(() => Promise.resolve(client.dispose()).catch(() => {}));
  return {
    iterate: (query, variables) => client.iterate({ query, variables }),
    async results(query, variables) {
      const results = [];
      for await (const result of client.iterate({ query, variables })) results.push(result);
      return results;
    },
  };
}

export async function createToken({ call }, permissions, expiresAt) {
  const query = `mutation ($input: CreateApiTokenInput!) {
    createApiToken(input: $input) { ... on NewApiToken { secret token { id } } }
  }`;
  const { secret, token } = await call(query, { input: { name: "a script", permissions, expiresAt } });
  return { secret, id: token.id, headers: bearer(secret) };
}
