import { expect, onTestFinished, test } from "vitest";
import { createDatabase } from "../../../test/support/databases.ts";
import { WorkQueue } from "../src/state/queue.ts";
import { openServerDriver } from "../src/state/server-driver.ts";
import { NO_POSTGRES } from "./support/firn.ts";

test.skipIf(NO_POSTGRES)("queues are made and dropped at once without a deadlock", async () => {
  const { url, drop } = await createDatabase("postgres");
  onTestFinished(drop);
  const driver = await openServerDriver(url);
  onTestFinished(() => driver.close());
  const queue = await WorkQueue.open(driver);
  onTestFinished(() => queue.close());
  const jobIds = [..."abcdefgh"];

  await Promise.all(jobIds.map((id) => queue.send(id, [], new Date())));
  expect((await queue.jobIds()).sort()).toEqual(jobIds);
  await Promise.all(jobIds.map((id) => queue.drop(id)));
  expect(await queue.jobIds()).toEqual([]);
});
