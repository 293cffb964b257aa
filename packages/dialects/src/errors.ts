export type DatabaseErrorKind =
  /** The URL is malformed, or has an option that is not allowed. */
  | "invalidUrl"
  /** No connection could be made, or it was lost. */
  | "unreachable"
  /** The login was refused, or the database, the schema or a privilege is missing. */
  | "denied"
  /** A deadlock, or a key that another transaction inserted first. */
  | "conflict"
  | "timeout"
  | "diskFull"
  /** A table, or a row of it, is too wide for the engine. */
  | "rowTooLarge"
  /** The engine refused, or would have changed, a row's value. */
  | "rejectedRow"
  /** A table or column that the statement names does not exist. */
  | "missingRelation"
  | "other";

/** Its message and remedy hold neither a password nor a row's values. */
export class DatabaseError extends Error {
  override readonly name = "DatabaseError";

  constructor(
    readonly kind: DatabaseErrorKind,
    message: string,
    readonly remedy?: string,
  ) {
    super(message);
  }
}
