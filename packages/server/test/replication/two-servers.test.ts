import { describe, expect, onTestFinished, test } from "vitest";
import { administer } from "../../../../test/support/databases.ts";
import { hasKafka, startKafka } from "../../../../test/support/kafka.ts";
import { simulate } from "../support/bench.ts";
import { createToken, send } from "../support/clients.ts";
import { NO_POSTGRES } from "../support/firn.ts";
import { addIncidents, contentOf, eventually, instanceWith, openWorkingFirn, select } from "./support.ts";

/** Two Firns with their own state and key, of which the consumer knows only the producer's address and a token. */
async function subscribeAcross({ producer: ofProducer, consumer: ofConsumer } = {}) {
  const [source, target] = [instanceWith(), instanceWith()];
  addIncidents(source, 5);
  const here = await openWorkingFirn();
  const there = await openWorkingFirn({
    env: { FIRN_ENCRYPTION_KEY: "the consumer's own key, which is long enough" },
  });
  const { url } = await here.runtime.listen({ port: 0 });
  const { secret } = await createToken(here, ["REPLICATION_SUBSCRIBE"]);
  const { id: producerId } = await here.producer(await simulate(source), [{ table: "incident" }], ofProducer);
  const id = await there.consumer(producerId, await simulate(target), {
    producerUrl: url,
    producerToken: secret,
    ...ofConsumer,
  });
  const becomesEqual = () => eventually(() => contentOf(target, "task")).toEqual(contentOf(source, "task"));
  const subscriptionHere = async () => (await here.read(producerId)).subscriptions[0];
  return { source, target, here, there, url, secret, producerId, id, becomesEqual, subscriptionHere };
}

describe.skipIf(NO_POSTGRES)("two servers", () => {
  test.for(["LOG", ...(hasKafka ? ["KAFKA"] : [])])(
    "subscribe, approve, seed, follow and rotate their key on %s",
    async (transport) => {
      const cluster = transport === "KAFKA" ? await startKafka() : undefined;
      onTestFinished(() => cluster?.stop());
      const both = { requiresApproval: true, kafka: cluster && { brokers: cluster.brokers } };
      const { source, target, here, there, producerId, id, ...sets } = await subscribeAcross({
        producer: both,
        consumer: both,
      });
      await there.shows(id, {
        state: "ACTIVATION_REQUESTED",
        subscriptions: [{ approval: "PENDING", peerApproval: "PENDING" }],
      });
      const subscription = await sets.subscriptionHere();

      await here.act("approveSubscription", `id: "${subscription.id}"`);
      await there.shows(id, { subscriptions: [{ peerApproval: "APPROVED" }] });
      expect(target.count("incident")).toBe(0);
      await there.act("approveSubscription", `id: "${(await there.read(id)).subscriptions[0].id}"`);
      await sets.becomesEqual();

      await here.act("rotateSubscriptionKey", `id: "${subscription.id}"`);
      const rotated = {
        subscriptions: [
          { keys: [{ state: "IN_USE" }, { keyId: subscription.keys[0].keyId, state: "REPLACED" }] },
        ],
      };
      const writing = setInterval(
        () => source.insert("incident", { title: "A secret title", work_notes: "A note" }),
        50,
      );
      await Promise.all([here.shows(producerId, rotated), there.shows(id, rotated)]).finally(() =>
        clearInterval(writing),
      );
      source.attach("incident", "id000", { name: "large.bin", sizeBytes: 700_000 });
      await sets.becomesEqual();
      expect(await there.caughtUp(id)).toMatchObject({
        state: "ACTIVE",
        subscriptions: [{ keys: [{ keyId: (await sets.subscriptionHere()).keys[0].keyId }, {}] }],
      });
      await here.shows(producerId, {
        subscriptions: [
          {
            peerState: "ACTIVE",
            lag: { messages: 0, dataSeconds: expect.any(Number), networkSeconds: expect.any(Number) },
          },
        ],
      });
      expect(JSON.stringify([here.logged, there.logged])).not.toMatch(
        new RegExp(`secret title|${sets.secret}`),
      );

      await there.steer("stop", id);
      expect(await select(here.stateUrl, 'SELECT name FROM firn."Topic"')).toEqual([]);
      source.delete("incident", "id001");
      await there.steer("restart", id);
      await sets.becomesEqual();
    },
  );

  test("a message that is lost, altered, replayed or under an unknown or expired key is recorded, and nothing is missed", async () => {
    const { source, here, there, id, ...sets } = await subscribeAcross();
    await there.caughtUp(id);
    const DELTAS = `firn."TopicMessage" WHERE "topicName" LIKE '%to-consumer.delta'`;
    const pause = async () => {
      await there.steer("pause", id);
      await eventually(async () =>
        (await there.read(id)).health.tasks.filter(({ name }) => /^Apply the delta/.test(name)),
      ).toEqual([]);
    };
    await pause();
    for (const [index, title] of ["A secret title", "Second", "Third"].entries()) {
      source.update("incident", `id00${index}`, { title });
      await eventually(
        async () => (await select(here.stateUrl, `SELECT id FROM ${DELTAS}`)).length,
      ).toBeGreaterThanOrEqual(2 * index + 2);
    }
    const messages = (await select(here.stateUrl, `SELECT id, body FROM ${DELTAS} ORDER BY id`)).slice(-6);
    expect(JSON.stringify(messages)).not.toContain("secret title");
    const rewrite = (index, changes) =>
      `UPDATE firn."TopicMessage" SET body = '${JSON.stringify({ ...JSON.parse(messages[index].body), ...changes })}' WHERE id = '${messages[index].id}'`;
    await administer(
      here.stateUrl,
      rewrite(0, { sequence: 999 }),
      rewrite(2, { keyId: "unheard of" }),
      rewrite(3, JSON.parse(messages[1].body)),
      rewrite(5, { version: 2 }),
      `DELETE FROM firn."TopicMessage" WHERE id = '${messages[4].id}'`,
    );
    await there.steer("resume", id);

    await sets.becomesEqual();
    const recorded = async () =>
      (await there.read(id)).errors.map(({ state, problem }) => `${state} ${problem.message}`);
    const expected = [
      /^UNRESOLVED .*altered/,
      /^UNRESOLVED .*unknown key/,
      /^UNRESOLVED .*newer format/,
      /^RESOLVED .*come before/,
      /^RESOLVED .*is missing/,
    ];
    await eventually(recorded).toEqual(
      expect.arrayContaining(expected.map((pattern) => expect.stringMatching(pattern))),
    );

    await pause();
    source.update("incident", "id003", { title: "Under a key that expires" });
    await eventually(async () => (await sets.subscriptionHere()).outgoingMessages).toBeGreaterThan(0);
    await administer(there.stateUrl, `UPDATE firn."ChannelKey" SET "expiresAt" = '2020-01-01'`);
    await there.shows(id, { subscriptions: [{ keys: [{ state: "IN_USE" }, { state: "REPLACED" }] }] });
    await there.steer("resume", id);
    await sets.becomesEqual();
    expect(await recorded()).toContainEqual(expect.stringContaining("expired key"));

    const refusal = await there.tryTo(
      "findRemoteOffers",
      `producerUrl: "${sets.url}", producerToken: "mistyped"`,
    );
    expect(refusal.message).toContain("does not accept this token");
    const [topic] = (await sets.subscriptionHere()).topics;
    for (const headers of [{}, { authorization: `Bearer ${sets.secret}` }])
      expect((await send(`${sets.url}/topics/${topic}`, { headers, body: { afterId: "" } })).status).toBe(
        401,
      );
  });

  test("a consumer that is behind retention, denied, removed, or left by its producer goes to error, and says the way out", async () => {
    const { source, here, there, producerId, id, ...sets } = await subscribeAcross({
      producer: { settings: { MessageLagAlertMessages: 1 } },
    });
    await there.caughtUp(id);
    await there.steer("pause", id);
    await here.shows(producerId, { subscriptions: [{ peerState: "PAUSED" }] });
    source.update("incident", "id000", { title: "Missed" });
    await here.shows(producerId, { subscriptions: [{ outgoingMessages: 2 }] });
    const openIncidents = 'SELECT summary FROM firn."Incident" WHERE "resolvedAt" IS NULL';
    await eventually(() => select(here.stateUrl, openIncidents)).toEqual([
      { summary: expect.stringContaining("message lag") },
    ]);

    await administer(here.stateUrl, `UPDATE firn."OutboxMessage" SET "queuedAt" = '2020-01-01'`);
    const allowedActions = ["RESTART", "STOP", "DELETE"];
    await there.shows(id, {
      state: "ERROR",
      problem: { code: "BEHIND_RETENTION", remedy: expect.stringContaining("reseed") },
      allowedActions,
    });
    await there.steer("restart", id);
    await sets.becomesEqual();
    expect((await here.read(producerId)).errors).toContainEqual(
      expect.objectContaining({
        state: "RESOLVED",
        problem: expect.objectContaining({ code: "BEHIND_RETENTION" }),
      }),
    );

    const decide = async (how) =>
      here.act(`${how}Subscription`, `id: "${(await sets.subscriptionHere()).id}"`);
    await decide("deny");
    await there.shows(id, { state: "ERROR", problem: { code: "SUBSCRIPTION_DENIED" } });
    expect((await there.tryTo("restartReplicationSet", `id: "${id}"`)).code).toBe("SUBSCRIPTION_DENIED");
    await decide("approve");
    await there.steer("restart", id);
    await there.caughtUp(id);

    await decide("remove");
    await there.shows(id, { problem: { message: expect.stringContaining("removed") }, allowedActions });
    await there.steer("restart", id);
    await there.caughtUp(id);

    await here.steer("stop", producerId);
    await there.shows(id, { health: { status: "FAILING", explanation: expect.stringContaining("stopped") } });
    await here.steer("delete", producerId);
    await there.shows(id, { state: "ERROR", problem: { message: expect.stringContaining("deleted") } });
    await there.steer("delete", id);
    expect(await there.call("{ replicationSets { id } }")).toEqual([]);
  });
});
