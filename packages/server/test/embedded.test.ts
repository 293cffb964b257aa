import { readFileSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lockDirectory } from "../src/directory-lock.ts";
import { DataDirectoryOwned } from "../src/index.ts";
import { holdAfter, jobsOf, setUp } from "./support/bench.ts";
import { bearer, post } from "./support/clients.ts";
import { eventually, NO_POSTGRES, openFirn, QUICK, temporaryDirectory } from "./support/firn.ts";
import { forkWorker } from "./support/processes.ts";

test("with no database server, a job outlives a kill of its process, and a second process finds the owner", async () => {
  const bench = await setUp({ u_a: 100 }, { stateUrl: null, archive: null, worker: null });
  const { dataDir, simulator } = bench;
  const id = await bench.start(["u_a"], { KeysetPageSize: 10 });
  await bench.runtime.close();
  const pages = holdAfter(simulator, 6);
  const doomed = await forkWorker({ dataDir, tuning: { leaseMs: 600_000 } });
  await eventually(() => pages.held.length).toBe(1);
  await doomed.kill();
  pages.open();

  const owner = await openFirn({ dataDir, stateUrl: null });
  await owner.runtime.startWorker();

  expect(await jobsOf(owner).ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 100 });
  const job = await owner.call(
    `{ job(id: "${id}") { archive { id } embeddedArchiveDirectory rowFailures { totalCount } } }`,
  );
  expect(job).toMatchObject({ archive: null, rowFailures: { totalCount: 0 } });
  expect(statSync(job.embeddedArchiveDirectory).isDirectory()).toBe(true);

  const second = openFirn({ dataDir, stateUrl: null }).catch((error) => error);
  const { url } = await owner.runtime.listen({ port: 0 });
  const refusal = await second;
  expect(refusal).toBeInstanceOf(DataDirectoryOwned);
  expect(refusal.owner.url).toBe(url);
  expect((await post(url, bearer(refusal.owner.token), "{ viewer { name } }")).body.data.viewer.name).toBe(
    "local admin",
  );
  expect(statSync(join(dataDir, "owner.json")).mode & 0o777).toBe(0o600);
});

describe.skipIf(NO_POSTGRES)("with the state on a server", () => {
  test("only the owner of the data directory works on an embedded archive", async () => {
    const bench = await setUp({ u_a: 20 }, { archive: null, worker: null, tuning: QUICK });
    const { stateUrl, dataDir } = bench;
    const [remote, neighbour] = [
      await openFirn({ stateUrl, tuning: QUICK }),
      await openFirn({ stateUrl, dataDir, tuning: QUICK }),
    ];
    const id = await bench.start(["u_a"]);
    await remote.runtime.startWorker();
    await neighbour.runtime.startWorker();
    await new Promise((resolve) => setTimeout(resolve, 1000));
    expect((await bench.job(id)).state).toBe("PENDING");

    await bench.runtime.close();

    expect(await jobsOf(remote).ended(id)).toMatchObject({ state: "COMPLETE", rowsCopied: 20 });
    expect(remote.logged.filter((line) => line.worker)).toEqual([]);
    const { errors } = await remote.runtime.execute({
      query: `{ job(id: "${id}") { rowFailures { totalCount } } }`,
    });
    expect(errors).toMatchObject([{ extensions: { code: "ARCHIVE_UNREACHABLE" } }]);
  });

  test("an embedded archive is refused while a process with another state owns the directory", async () => {
    const first = await setUp({ u_a: 1 }, { archive: null, worker: null });
    await first.start(["u_a"]);

    const second = await setUp({ u_a: 1 }, { archive: null, worker: null, dataDir: first.dataDir });

    expect(await second.tryStart(["u_a"])).toMatchObject({ code: "DATA_DIRECTORY_OWNED" });
  });

  test("a key that Firn makes is readable by its user alone", async () => {
    const { dataDir } = await openFirn({ env: { FIRN_ENCRYPTION_KEY: undefined } });

    expect(statSync(join(dataDir, "encryption.key")).mode & 0o777).toBe(0o600);
    expect(readFileSync(join(dataDir, "encryption.key"), "utf8").length).toBeGreaterThan(32);
  });
});

test.for(["short", "long ".repeat(30)])("a directory's lock has one holder at most (%#)", async (name) => {
  const directory = join(await temporaryDirectory(), name);
  await mkdir(directory);

  const locks = (await Promise.all([1, 2, 3, 4, 5].map(() => lockDirectory(directory)))).filter(Boolean);
  expect(locks.length).toBeLessThanOrEqual(1);
  const lock = locks[0] ?? (await lockDirectory(directory));
  expect(await lockDirectory(directory)).toBeNull();

  await lock.release();
  await (await lockDirectory(directory)).release();
});
