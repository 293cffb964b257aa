export { DataDirectoryOwned, type OwnerAddress } from "./data-directory.ts";
export type { Operation } from "./graphql/api.ts";
export type { Result } from "./graphql/in-process.ts";
export type { Listening, ListenOptions } from "./http/listen.ts";
export { createLogger, type Logger, type LoggerOptions } from "./logger.ts";
export { ServerProblem } from "./problem.ts";
export { openRuntime, type Runtime, type RuntimeOptions } from "./runtime.ts";
export type { WorkerOptions } from "./work/worker.ts";
