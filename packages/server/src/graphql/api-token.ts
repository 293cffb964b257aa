import type { Permission } from "../access/permissions.ts";
import type { IssuedToken } from "../access/tokens.ts";
import { builder, needs } from "./builder.ts";
import { moment } from "./field-options.ts";
import { orProblem, RemovalResult, resultOf } from "./problem.ts";
import { PermissionEnum } from "./user.ts";

const ApiToken = builder.prismaObject("Token", {
  name: "ApiToken",
  description: "What a script or a dashboard signs in with. Only a hash of its secret is stored.",
  fields: (t) => ({
    id: t.exposeID("id", { description: "Never changes." }),
    name: t.exposeString("name", { description: "What it is for." }),
    permissions: t.field({
      type: [PermissionEnum],
      description: "What it may do, as far as its user's role still allows.",
      resolve: (token) => token.permissions as Permission[],
    }),
    user: t.relation("user", { nullable: true, description: "Who made it. Null for the local admin." }),
    createdAt: t.expose("createdAt", { type: "DateTime", description: "When it was made." }),
    expiresAt: t.expose("expiresAt", moment("When it stops working, if ever.")),
    lastUsedAt: t.expose("lastUsedAt", moment("When it was last used, to within a minute.")),
  }),
});

const NewApiToken = builder.objectRef<IssuedToken>("NewApiToken").implement({
  description: "A token with its secret, which is shown this once.",
  fields: (t) => ({
    token: t.expose("token", { type: ApiToken, description: "What is stored." }),
    secret: t.exposeString("secret", { description: "Send it as `Authorization: Bearer`." }),
  }),
});

const CreateApiTokenInput = builder.inputType("CreateApiTokenInput", {
  description: "A new token.",
  fields: (t) => ({
    name: t.string({ required: true, description: "What it is for." }),
    permissions: t.field({ type: [PermissionEnum], required: true, description: "Some of your own." }),
    expiresAt: t.field({ type: "DateTime", description: "In a year unless given. With null, never." }),
  }),
});

builder.queryField("apiTokens", (t) =>
  t.prismaConnection(
    {
      ...needs("users:manage", "The API tokens, newest first."),
      type: "Token",
      cursor: "id",
      resolve: (query, _root, _args, { state }) =>
        state.db.token.findMany({ ...query, where: { kind: "API" }, orderBy: { id: "desc" } }),
    },
    { name: "ApiTokenConnection" },
    { name: "ApiTokenEdge" },
  ),
);

const NewApiTokenResult = resultOf(NewApiToken);

builder.mutationFields((t) => ({
  createApiToken: t.field({
    ...needs("users:manage", "Makes an API token."),
    type: NewApiTokenResult,
    args: { input: t.arg({ type: CreateApiTokenInput, required: true }) },
    resolve: (_root, { input }, { tokens, viewer }) => orProblem(() => tokens.createApiToken(viewer, input)),
  }),
  revokeApiToken: t.field({
    ...needs("users:manage", "Ends an API token, and closes its sockets."),
    type: RemovalResult,
    args: { id: t.arg.id({ required: true }) },
    resolve: (_root, { id }, { tokens }) => orProblem(() => tokens.revokeApiToken(id)),
  }),
}));
