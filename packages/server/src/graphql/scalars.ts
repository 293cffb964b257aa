import { GraphQLError } from "graphql";
import { z } from "zod";
import { builder } from "./builder.ts";

builder.scalarType("BigInt", {
  description:
    "A 64-bit counter: a JSON number, or a string of digits beyond 2^53, where numbers lose digits.",
  serialize: (value) => (Number.isSafeInteger(Number(value)) ? Number(value) : String(value)),
});

const instant = z.iso.datetime({ offset: true });

builder.scalarType("DateTime", {
  description: "An instant in ISO 8601, such as `2030-01-31T12:00:00.000Z`.",
  serialize: (value) => value.toISOString(),
  parseValue: (value) => {
    const parsed = instant.safeParse(value);
    if (!parsed.success) throw new GraphQLError("Write an instant like 2030-01-31T12:00:00Z.");
    return new Date(parsed.data);
  },
});

builder.scalarType("SettingValue", {
  description: "A whole number or a boolean.",
  serialize: (value) => value,
});
