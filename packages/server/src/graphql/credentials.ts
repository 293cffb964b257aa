import type { Credentials } from "@firn/engine";
import { builder } from "./builder.ts";

type Method = Credentials["method"];

export const AuthMethod = builder.enumType("AuthMethod", {
  description: "How Firn signs in to an instance.",
  values: {
    BASIC: { value: "basic" },
    API_KEY: { value: "apiKey" },
    OAUTH_CLIENT_CREDENTIALS: { value: "oauthClientCredentials" },
    OAUTH_PASSWORD: { value: "oauthPassword" },
    OAUTH_JWT_BEARER: { value: "oauthJwtBearer" },
  } satisfies Record<string, { value: Method }>,
});

const required = (description: string) => ({ type: "String", required: true, description }) as const;
const optional = (description: string) => ({ type: "String", required: false, description }) as const;

const user = required("The account's user name.");
const password = required("The account's password.");
const oauthClient = {
  clientId: required("The OAuth application's client id."),
  clientSecret: required("The OAuth application's client secret."),
  tokenUrl: optional("Where tokens come from. The instance's `/oauth_token.do` unless given."),
};

function method(
  name: string,
  description: string,
  fields: Record<string, ReturnType<typeof required | typeof optional>>,
) {
  const type = builder.inputType(name, {
    description,
    fields: (t) => Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, t.field(field)])),
  });
  return { type, description, required: false } as const;
}

const METHODS = {
  basic: method("BasicCredentialsInput", "Basic authentication.", { user, password }),
  apiKey: method("ApiKeyCredentialsInput", "A REST API key.", { apiKey: required("The key's token.") }),
  oauthClientCredentials: method(
    "OAuthClientCredentialsInput",
    "OAuth's client credentials grant.",
    oauthClient,
  ),
  oauthPassword: method("OAuthPasswordCredentialsInput", "OAuth's password grant, with refresh.", {
    ...oauthClient,
    user,
    password,
  }),
  oauthJwtBearer: method("OAuthJwtBearerCredentialsInput", "OAuth's JWT bearer grant.", {
    ...oauthClient,
    user,
    privateKeyPem: required("The key that signs the JWT, in PEM form."),
    keyId: optional("The `kid` under which the instance knows the key."),
  }),
} satisfies Record<Method, unknown>;

export const CredentialsInput = builder.inputType("CredentialsInput", {
  description: "Exactly one way of signing in. Secrets are stored encrypted, and cannot be read back.",
  isOneOf: true,
  fields: (t) => Object.fromEntries(Object.entries(METHODS).map(([key, field]) => [key, t.field(field)])),
});

export function toCredentials(input: typeof CredentialsInput.$inferInput): Credentials {
  const [[method, fields] = []] = Object.entries(input);
  const given = Object.entries(fields ?? {}).filter(([, value]) => value != null);
  return { method, ...Object.fromEntries(given) } as Credentials;
}
