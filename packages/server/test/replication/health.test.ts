import { describe, expect, test } from "vitest";
import { administer } from "../../../../test/support/databases.ts";
import { addInstance, simulate } from "../support/bench.ts";
import { ADMIN_TOKEN, NO_POSTGRES, openFirn, QUICK } from "../support/firn.ts";
import {
  addIncidents,
  eventually,
  instanceWith,
  openWorkingFirn,
  replicate,
  select,
  setsOf,
} from "./support.ts";

const INCIDENTS = [{ table: "incident" }];

function instances() {
  const [source, target] = [instanceWith(), instanceWith()];
  addIncidents(source, 2);
  return [source, target];
}

const openAlerts = async ({ stateUrl }) =>
  (await select(stateUrl, 'SELECT summary FROM firn."Incident" WHERE "resolvedAt" IS NULL')).map(
    ({ summary }) => summary,
  );

describe.skipIf(NO_POSTGRES)("a set", () => {
  test("without a worker is stalled, until one comes", async () => {
    const [source, target] = instances();
    const firn = setsOf(await openFirn({ tuning: { ...QUICK, leaseMs: 3000 } }));
    const worker = await firn.runtime.startWorker();
    const producer = await firn.producer(await simulate(source), INCIDENTS);
    const id = await firn.consumer(producer.id, await simulate(target));
    await firn.caughtUp(id);

    await worker.stop();

    const stalled = { health: { status: "STALLED", explanation: expect.stringContaining("No worker") } };
    await firn.shows(producer.id, stalled);
    await firn.shows(id, stalled);
    source.update("incident", "id000", { title: "Meanwhile" });
    await firn.runtime.startWorker();
    await firn.shows(id, { health: { status: "HEALTHY" } });
    await eventually(() => target.row("incident", "id000").title).toBe("Meanwhile");
  });

  test("whose source is down alerts for its data lag, and lists an error that can be resolved", async () => {
    const settings = { DataLagAlertSeconds: 5 };
    const firn = await replicate(...instances(), INCIDENTS, { consumer: { settings } });
    await firn.settled();

    firn.from.setRules("incident", { forbidden: true });

    await eventually(() => openAlerts(firn)).toEqual([
      expect.stringContaining("data lag of more than 5 seconds"),
    ]);
    await firn.shows(firn.producerId, { errors: [{ state: "UNRESOLVED" }] });
    const [{ id }] = (await firn.read(firn.producerId)).errors;
    const fields = "... on ReplicationError { state resolvedBy }";
    expect(await firn.act("resolveReplicationError", `id: "${id}"`, fields)).toEqual({
      state: "RESOLVED",
      resolvedBy: expect.any(String),
    });
    firn.from.setRules("incident", {});
    await eventually(() => openAlerts(firn)).toEqual([]);
  });

  test("whose producer has gone silent alerts for its network lag", async () => {
    const [source, target] = instances();
    const here = setsOf(await openFirn({ tuning: QUICK }));
    const worker = await here.runtime.startWorker();
    const { url } = await here.runtime.listen({ port: 0 });
    const producer = await here.producer(await simulate(source), INCIDENTS);
    const there = await openWorkingFirn();
    const input = { producerUrl: url, producerToken: ADMIN_TOKEN, settings: { NetworkLagAlertSeconds: 4 } };
    await there.caughtUp(await there.consumer(producer.id, await simulate(target), input));

    await worker.stop();

    await eventually(() => openAlerts(there)).toEqual([
      expect.stringContaining("network lag of more than 4 seconds"),
    ]);
  });

  test("tells its subscribers when it moves, until it is deleted", async () => {
    const firn = await openWorkingFirn();
    const { id } = await firn.producer(await simulate(instanceWith()), INCIDENTS);
    const states = [];
    const query = `subscription { replicationSetProgress(id: "${id}") { state } }`;
    const following = (async () => {
      for await (const { data } of firn.runtime.subscribe({ query }))
        states.push(data.replicationSetProgress.state);
    })();

    await eventually(() => states.at(-1)).toBe("ACTIVE");
    await firn.steer("pause", id);
    await eventually(() => states.at(-1)).toBe("PAUSED");
    await firn.steer("stop", id);
    await firn.steer("delete", id);

    await following;
  });

  test("is not activated if its topics cannot be made", async () => {
    const [source, target] = instances();
    const firn = await openWorkingFirn();
    const producer = await firn.producer(await simulate(source), INCIDENTS);
    const instanceId = (await addInstance(firn, { url: (await simulate(target)).url })).id;
    const input = { name: "consumer", producerSetId: producer.id, instanceId };
    const { id } = await firn.tryCreate("createConsumerSet", "ConsumerSetInput", "ReplicationSet", input);
    const { state } = await firn.read(id);
    await administer(firn.stateUrl, 'ALTER TABLE firn."Topic" ADD CONSTRAINT refusal CHECK (false)');

    await firn.runtime.execute({ query: `mutation { activateReplicationSet(id: "${id}") { __typename } }` });

    expect((await firn.read(id)).state).toBe(state);
    expect((await firn.read(producer.id)).subscriptions).toEqual([]);
    await administer(firn.stateUrl, 'ALTER TABLE firn."Topic" DROP CONSTRAINT refusal');
    await firn.steer("activate", id);
    await eventually(() => target.count("incident")).toBe(2);
  });
});
