import type { Output } from "./output.ts";

/** What every command is given beside its flags. */
export interface CommandContext {
  output: Output;
  env: NodeJS.ProcessEnv;
  /** Aborts at Ctrl-C or SIGTERM. */
  interrupt: AbortSignal;
}
