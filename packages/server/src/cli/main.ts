import { run } from "./run.ts";

// A reader that goes away, as `| head` does, must not end a copy.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const status = await run(process.argv.slice(2), process.env);

// Writes to a pipe are asynchronous, and exiting would cut them off.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))),
);
process.exit(status);
