import type { Statement } from "../compile.ts";
import type { ServerError } from "../postgres/errors.ts";
import type { TextResult } from "../postgres/results.ts";

/** The worker gets one request at a time. It also sends one reply unasked, when the database is open. */
export type Request = Statement | "close";

/** A failure without a `code` did not come from PostgreSQL. */
export type Failure = Partial<ServerError> & { message: string };

export type Reply = { result: TextResult } | { failure: Failure };
