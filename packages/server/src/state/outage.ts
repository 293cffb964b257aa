import { NO_ROOM_TO_CONNECT } from "@firn/dialects";
import type { Explained } from "../problem.ts";

const FULL: Explained = {
  code: "STATE_FULL",
  message: "The job state's disk is full.",
  remedy: "Free some space there. Work waits, and then goes on from its checkpoints.",
};

export const STATE_UNREACHABLE: Explained = {
  code: "STATE_UNREACHABLE",
  message: "The job state's database does not answer.",
  remedy: "Check that its server is running and in reach. Work waits, and then goes on from its checkpoints.",
};

/** Prisma wraps some of the driver's errors, each in its own way, and lets others through. */
interface Thrown {
  name?: string;
  message?: string;
  code?: unknown;
  cause?: DriverCause;
  meta?: { driverAdapterError?: { cause?: DriverCause } };
}

interface DriverCause {
  kind?: string;
  originalCode?: string;
}

/** A lost connection, a server that starts or stops, one without room for a session, and a standby. */
const SQLSTATES_OF_OUTAGE = /^(08...|57P0.|53300|25006|25P03)$/;
const KINDS_OF_OUTAGE = ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"];
const WORDS_OF_OUTAGE =
  /Connection terminated|not queryable|timeout exceeded when trying to connect|Query read timeout|Unable to start a transaction|expired transaction/;

/** An archive's errors never get here as the driver threw them, so whatever is PostgreSQL's is the job state's. */
export function outageOf(error: unknown): Explained | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code, message = "", cause, meta } = error as Thrown;
  const { kind = "", originalCode = String(code) } = meta?.driverAdapterError?.cause ?? cause ?? {};
  if (originalCode === "53100" || message.includes(NO_ROOM_TO_CONNECT)) return FULL;
  const isAway =
    SQLSTATES_OF_OUTAGE.test(originalCode) || KINDS_OF_OUTAGE.includes(kind) || WORDS_OF_OUTAGE.test(message);
  return isAway ? STATE_UNREACHABLE : undefined;
}

export const isOutage = ({ code }: Pick<Explained, "code">) =>
  code === FULL.code || code === STATE_UNREACHABLE.code;
