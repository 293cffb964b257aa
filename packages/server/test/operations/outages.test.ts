import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { administer } from "../../../../test/support/databases.ts";
import { startRelay } from "../../../../test/support/relay.ts";
import { outageOf } from "../../src/state/outage.ts";
import { holdAfter, isPage, SHARDED, setUp } from "../support/bench.ts";
import { bearer, post, send } from "../support/clients.ts";
import { ADMIN_TOKEN, eventually, freshDatabase, NO_POSTGRES, QUICK } from "../support/firn.ts";

const TUNING = { ...QUICK, leaseMs: 3000 };
const COMPLETE = { state: "COMPLETE", rowsCopied: 200 };

/** Every write to these tables fails as PostgreSQL's do on a full disk. Returns the way to free some space. */
async function fillDisk(url, tables) {
  const onWrite = (body) =>
    administer(
      url,
      `CREATE OR REPLACE FUNCTION public.on_write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${body}; END $$`,
    );
  await onWrite("RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'");
  await administer(
    url,
    `DO $$ DECLARE name text; BEGIN
       FOR name IN SELECT format('%I.%I', schemaname, tablename) FROM pg_tables WHERE ${tables} LOOP
         EXECUTE 'CREATE TRIGGER on_write BEFORE INSERT OR UPDATE ON ' || name || ' EXECUTE FUNCTION public.on_write()';
         COMMIT;
       END LOOP;
     END $$`,
  );
  return () => onWrite("RETURN NULL");
}

async function halfWay(options) {
  const firn = await setUp({ u_a: 200 }, { tuning: TUNING, ...options });
  const pages = holdAfter(firn.simulator, 8);
  const id = await firn.start(["u_a"], SHARDED);
  await eventually(() => pages.held.length).toBeGreaterThan(0);
  const { url } = await firn.runtime.listen({ port: 0 });
  const ask = async (query) => (await post(url, bearer(ADMIN_TOKEN), query)).body;
  const warned = (code) => eventually(() => firn.logged.some((line) => line.code === code)).toBe(true);
  return { ...firn, id, url, pages, ask, warned };
}

describe.skipIf(NO_POSTGRES)("in the middle of a job", () => {
  test("the job state goes away: all say why, work stops, and then goes on by itself", async () => {
    const stateUrl = new URL(await freshDatabase());
    const relay = await startRelay(stateUrl.href);
    stateUrl.port = new URL(relay.url).port;
    const firn = await halfWay({ stateUrl: stateUrl.href });

    relay.cut();

    await firn.warned("STATE_UNREACHABLE");
    expect((await send(`${firn.url}/healthz`)).status).toBe(200);
    expect(await send(`${firn.url}/readyz`)).toMatchObject({
      status: 503,
      body: { code: "STATE_UNREACHABLE" },
    });
    expect((await firn.ask("{ workers { id } }")).errors[0].extensions.code).toBe("STATE_UNREACHABLE");
    await eventually(() => firn.logged.some(({ msg }) => msg.includes("lost its lease"))).toBe(true);
    firn.pages.open();
    await sleep(500);
    expect(firn.simulator.requests.filter(isPage).length).toBeLessThanOrEqual(8 + firn.pages.held.length);
    expect(firn.pages.held.length).toBeLessThanOrEqual(4);

    relay.mend();

    expect(await firn.ended(firn.id)).toMatchObject(COMPLETE);
    expect((await send(`${firn.url}/readyz`)).status).toBe(200);
    await firn.expectEqual("u_a");
  });

  test("the job state's disk fills: it can be read, and the job goes on once there is room", async () => {
    const firn = await halfWay();

    const free = await fillDisk(firn.stateUrl, "schemaname = 'firn'");
    firn.pages.open();

    await firn.warned("STATE_FULL");
    const refusal = await firn.ask(`mutation { pauseJob(id: "${firn.id}") { ... on Problem { code } } }`);
    expect(JSON.stringify(refusal)).toContain("STATE_FULL");
    await eventually(() => firn.logged.some(({ msg }) => msg.includes("lost its lease"))).toBe(true);
    expect((await firn.job(firn.id)).state).toBe("RUNNING");

    await free();

    expect(await firn.ended(firn.id)).toMatchObject(COMPLETE);
    await firn.expectEqual("u_a");
  });

  test("the archive's disk fills: the job pauses with that cause, alerts, blames no row, and can be resumed", async () => {
    const firn = await halfWay({ tuning: QUICK });

    const free = await fillDisk(firn.archiveUrl, "tablename LIKE '\\_firn\\_d\\_%'");
    firn.pages.open();

    await eventually(() => firn.job(firn.id)).toMatchObject({
      state: "PAUSED",
      problem: { code: "ARCHIVE_FULL" },
      rowFailureCount: 0,
    });
    expect(await firn.runtime.services.state.db.incident.findMany()).toMatchObject([
      { kind: "FAILURE", summary: expect.stringMatching(/is paused.*Free some space/) },
    ]);

    await free();
    await firn.act("resumeJob", firn.id);

    expect(await firn.ended(firn.id)).toMatchObject(COMPLETE);
    await firn.expectEqual("u_a");
  });

  test("a pause after a full disk has passed is an ordinary one", async () => {
    const firn = await halfWay({ tuning: { ...QUICK, maxInterruptions: 1000 } });
    const { db } = firn.runtime.services.state;
    const free = await fillDisk(firn.archiveUrl, "tablename LIKE '\\_firn\\_d\\_%'");
    firn.pages.open();
    await eventually(() => db.job.findFirst()).toMatchObject({ errorCode: "ARCHIVE_FULL" });
    holdAfter(firn.simulator, 0);
    await free();

    await firn.act("pauseJob", firn.id);

    expect(await firn.job(firn.id)).toMatchObject({ state: "PAUSED", problem: null });
    expect(await db.incident.findMany()).toEqual([]);
  });
});

test("a job state that has no room for a new connection is full", () => {
  const refusal = Object.assign(new Error("could not write init file"), { code: "XX000" });
  expect(outageOf(refusal)).toMatchObject({ code: "STATE_FULL" });
});
