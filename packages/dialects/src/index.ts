export type * from "./contract.ts";
export { DatabaseError, type DatabaseErrorKind } from "./errors.ts";
export type * from "./limits.ts";
export { Sql, sql } from "./sql.ts";
