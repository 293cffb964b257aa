import { readFileSync } from "node:fs";
import { join } from "node:path";
import { demoInstance } from "@firn/simulator";
import { expect, test } from "vitest";
import { compareArchive } from "../support/compare.ts";
import { ENGINES } from "../support/databases.ts";
import { FirnProcess, runFirn, scratchDirectory } from "../support/firn.ts";
import { serveSourceQuickly } from "./source.ts";

/** The arguments of each `firn` command on the page, with its files in this folder. */
function commandsOf(page, folder) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");
  return [...text.matchAll(/^ *firn (.*)$/gm)].map(([, line]) =>
    [...line.matchAll(/"(.*?)"|\S+/g)].map(
      ([word, quoted]) => quoted ?? (/\.(json|html)$/.test(word) ? join(folder, word) : word),
    ),
  );
}

test.skipIf(!ENGINES.includes("postgres"))(
  "the commands for switching an instance off work as they are written",
  { timeout: 300_000 },
  async () => {
    const instance = demoInstance({ rows: 500 });
    const { simulator, variables } = await serveSourceQuickly({ instance });
    variables.ServiceNowMirror__Ingestion__KeysetPageSize = undefined;
    const folder = scratchDirectory();
    const [plan, sync, catchUp, repair, acknowledge, report, serve, ...rest] = commandsOf(
      "switching-off.md",
      folder,
    );
    expect(rest).toEqual([]);
    const run = async (args, statuses = [0]) => {
      const { status, stdout, stderr } = await runFirn(args, variables);
      expect(statuses, `firn ${args.join(" ")}\n${stdout}${stderr}`).toContain(status);
    };
    const [late, silent, hidden] = instance.ids("incident");
    simulator.setRules("incident", { hiddenRows: [hidden] });

    await run(plan, [0, 3]);
    const syncing = new FirnProcess(sync, variables);
    await syncing.printed(/^task +current/m);
    await syncing.stop("SIGINT");
    instance.update("incident", late, { short_description: "The last change" });
    instance.update("incident", silent, { short_description: "Without a stamp" }, { touch: false });
    await run(catchUp, [0, 3]);
    await run(repair, [3]);
    await run(report, [3]);
    await run(acknowledge);
    await simulator.close();
    await run(report);

    const { differences } = await compareArchive(variables.FIRN_ARCHIVE, instance, ["incident"]);
    expect(differences).toEqual([expect.stringContaining(hidden)]);
    expect(readFileSync(join(folder, "report.html"), "utf8")).toContain("HR cases stay with the HR system");
    const afterwards = serve.map((word) => (word.startsWith("postgres:") ? variables.FIRN_ARCHIVE : word));
    await new FirnProcess(afterwards, { FIRN_PORT: "0" }).printed(/http:\/\/\S+/);
  },
);
