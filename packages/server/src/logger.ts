import type { LogLevel } from "@firn/engine";
import { type DestinationStream, type Logger, pino } from "pino";

export type { Logger };

export interface LoggerOptions {
  level?: LogLevel | "silent";
  /** Gets one line of JSON for each entry. Standard error unless given. */
  destination?: DestinationStream;
}

export function createLogger({ level = "info", destination = process.stderr }: LoggerOptions = {}): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters }, destination);
}
