import { InvalidArgumentError } from "commander";
import { type CommonOptions, flag, list, NONE, port, type WorkerOptions, wholeNumber } from "./options.ts";

const INT_MAX = 2 ** 31 - 1;

export interface ServeOptions extends WorkerOptions {
  host: string;
  port: number;
  demo?: boolean;
}

export const serveFlags = () => [
  flag("--host <host>", "the address to listen on").default("127.0.0.1"),
  flag("--port <n>", "the port to listen on; 0 takes a free one").argParser(port).default(4000),
  flag("--demo", "also start a simulated instance, and a job that mirrors it"),
];

export interface MirrorOptions extends WorkerOptions {
  instance: string;
  tables: string[];
  archive?: string;
  restart?: boolean;
  server?: string;
  node?: string[];
  proxy?: string;
  caFile?: string;
  maxConcurrentRequests?: number;
  maxRequestsPerHour?: number | typeof NONE;
}

export const mirrorFlags = () => [
  flag("--instance <url>", "the instance: its URL, or a name such as acme").makeOptionMandatory(),
  flag("--tables <a,b>", "the tables to copy, each with its subclasses")
    .argParser(list)
    .makeOptionMandatory(),
  flag("--archive <url>", "a postgres://, mysql://, mariadb:// or mssql:// URL (default: embedded)"),
  flag("--restart", "read an unfinished job's tables again from their start; no row is dropped"),
  flag("--server <url>", "run the job on this Firn server, signed in with FIRN_TOKEN"),
  flag("--node <url>", `a further node of the instance, repeatable; or ${NONE}`).argParser(list),
  flag("--proxy <url>", `an HTTP proxy to the instance; or ${NONE}`),
  flag("--ca-file <file>", `certificates to trust beside the system's, in PEM form; or ${NONE}`),
  flag("--max-concurrent-requests <n>", "the instance's budget of requests in flight, at first 8").argParser(
    wholeNumber(1, 256),
  ),
  flag("--max-requests-per-hour <n>", `the instance's budget of requests an hour; or ${NONE}`).argParser(
    (text) => (text === NONE ? NONE : wholeNumber(1, INT_MAX)(text)),
  ),
];

export interface SimulateOptions extends CommonOptions {
  host: string;
  port: number;
  user: string;
  password: string;
  rows?: number;
  seed?: number;
  load?: string[];
  nodes: number;
  threads?: number;
  paced?: boolean;
  latencyMs?: number;
  rowLatencyMs?: number;
  faultSeed?: number;
  faultRate?: number;
}

function numberUpTo(max: number) {
  return (text: string): number => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a number from 0 to ${max}.`);
  };
}

/** The simulator's variables have their own prefix, so that FIRN_PORT moves the server alone. */
const own = (syntax: string, description: string) => flag(syntax, description, "FIRN_SIMULATOR");

export const simulateFlags = () => [
  own("--host <host>", "the address to listen on").default("127.0.0.1"),
  own("--port <n>", "the port to listen on; 0 takes a free one").argParser(port).default(0),
  own("--user <name>", "the account's user name").default("admin"),
  own("--password <text>", "the account's password").default("simulator"),
  own("--rows <n>", "rows of demo data in all, or of each loaded schema's table").argParser(
    wholeNumber(1, 1e9),
  ),
  own("--seed <n>", "another seed gives other demo data").argParser(wholeNumber(0, INT_MAX)),
  own("--load <path>", "serve this JSON file or folder instead of the demo data; repeatable").argParser(list),
  own("--nodes <n>", "nodes, on consecutive ports").argParser(wholeNumber(1, 32)).default(1),
  own("--paced", "answer as slowly as a real instance, on four API threads"),
  own("--threads <n>", "API threads of each node (default: no limit)").argParser(wholeNumber(1, 1024)),
  own("--latency-ms <ms>", "the time that each request takes").argParser(numberUpTo(60_000)),
  own("--row-latency-ms <ms>", "the time that each row adds").argParser(numberUpTo(60_000)),
  own("--fault-seed <n>", "inject random faults, the same for the same seed").argParser(
    wholeNumber(0, INT_MAX),
  ),
  own("--fault-rate <share>", "the share of requests with a fault (default: 0.05 with a seed)").argParser(
    numberUpTo(1),
  ),
];
