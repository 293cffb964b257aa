import type { Settings } from "@firn/engine";
import { createLogger, openRuntime, type Runtime } from "../index.ts";
import type { CommandContext } from "./context.ts";
import { formatLogRecord, type LogRecord, parseLogLine } from "./log-lines.ts";
import { type CommonOptions, dataDirectory } from "./options.ts";

/** Opens the job state in this process. Its log is printed as text, or with `--json` as JSON lines. */
export function openLocalRuntime(
  options: CommonOptions,
  { output, env }: CommandContext,
  settings: Partial<Settings>,
  isWanted: (record: LogRecord) => boolean = () => true,
): Promise<Runtime> {
  const write = (line: string) => {
    const record = parseLogLine(line);
    if (isWanted(record)) output.warn(output.isJson ? line.trimEnd() : formatLogRecord(record));
  };
  const logger = createLogger({ level: options.logLevel ?? "info", destination: { write } });
  return openRuntime({ dataDir: dataDirectory(options), stateUrl: options.state, settings, env, logger });
}
