// A worker that a test can kill or freeze.
import { createLogger, openRuntime } from "../../src/index.ts";

const runtime = await openRuntime({
  ...JSON.parse(process.argv[2]),
  logger: createLogger({ level: "silent" }),
});
await runtime.startWorker();
process.on("disconnect", () => process.exit());
process.send("working");
