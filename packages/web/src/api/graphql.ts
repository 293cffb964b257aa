import { initGraphQLTada } from "gql.tada";
import type { introspection } from "../generated/graphql-env.d.ts";

export type { ResultOf } from "gql.tada";

export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  // A BigInt is a string only past 2^53, which no count of rows reaches.
  scalars: { BigInt: number; DateTime: string; SettingValue: number | boolean };
}>();

export type Enum<Name extends keyof introspection["types"]> = introspection["types"][Name] extends {
  enumValues: infer Value;
}
  ? Value
  : never;
