import { describe, expect, test } from "vitest";
import { NO_POSTGRES } from "../support/firn.ts";
import { addIncidents, eventually, instanceWith, replicate, select } from "./support.ts";

async function seededSet() {
  const [source, target] = [instanceWith(), instanceWith()];
  addIncidents(source, 3);
  const firn = await replicate(source, target, [{ table: "incident" }]);
  await firn.settled();
  await firn.settled();
  return { source, target, firn };
}

describe.skipIf(NO_POSTGRES)("a small new file", () => {
  test("travels with its record's delta, once, and one that is a byte larger is asked for", async () => {
    const { source, firn } = await seededSet();
    const queued = `SELECT "seedingQueued" AS count FROM firn."Channel"
      JOIN firn."Subscription" s ON s.id = "subscriptionId" WHERE s."setId" = '${firn.consumerId}'`;
    const countRequests = async () => Number((await select(firn.stateUrl, queued))[0].count);
    const requestsBefore = await countRequests();

    source.attach("incident", "id000", { name: "empty.txt", content: "" });
    source.attach("incident", "id000", { name: "small.bin", sizeBytes: 32_000 });
    source.insert("incident", { sys_id: "new" });
    source.attach("incident", "new", { name: "with a new record.bin", sizeBytes: 100 });
    await firn.becomesEqual();
    source.update("incident", "id000", { title: "Changed later" });
    await firn.becomesEqual();
    expect(await countRequests()).toBe(requestsBefore);
    expect(firn.from.requests.filter(({ api }) => api === "download")).toHaveLength(3);

    source.attach("incident", "id001", { name: "larger.bin", sizeBytes: 32_001 });
    await firn.becomesEqual();
    expect(await countRequests()).toBe(requestsBefore + 1);
  });

  test.each(["hangMidBody", "notFound"])(
    "is asked for, and holds up no change, when its first download meets %s",
    async (fault) => {
      const { source, target, firn } = await seededSet();
      const injected = firn.from.inject({ fault, api: "download" });

      source.attach("incident", "id000", { name: "stuck.bin", sizeBytes: 5000 });
      source.update("incident", "id000", { title: "Not held up" });

      await eventually(() => target.row("incident", "id000").title).toBe("Not held up");
      await firn.becomesEqual();
      expect(injected.hits).toBeGreaterThan(0);
      expect(await firn.settled()).toMatchObject({ payloadErrorCount: 0, health: { status: "HEALTHY" } });
    },
  );

  test("that is only to be had from another origin is a payload error, and holds up no change", async () => {
    const { source, target, firn } = await seededSet();
    firn.from.inject({ fault: "redirect", api: "download", location: firn.to.url, times: Infinity });

    source.attach("incident", "id000", { name: "elsewhere.bin", sizeBytes: 5000 });
    source.update("incident", "id001", { title: "Not held up" });

    await eventually(() => target.row("incident", "id001").title).toBe("Not held up");
    await firn.shows(firn.consumerId, {
      payloadErrors: { nodes: [{ sysId: "id000", causes: [{ code: "FILE_FAILED" }] }] },
    });
  });
});
