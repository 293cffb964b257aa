import PgBoss from "pg-boss";
import type { StateDriver } from "./driver.ts";
import type { WorkUnit } from "./models.ts";

const PREFIX = "job-";
const QUEUE_DDL = /^\s*SELECT \w+\.(create|delete)_queue\([^)]*\)\s*$/;

/** pg-boss makes a table for each queue, and two sessions that do so at once deadlock. */
function withSerialDdl(driver: StateDriver): PgBoss.Db {
  const inTurn = (text: string) =>
    QUEUE_DDL.test(text) ? `${text} FROM pg_advisory_xact_lock(hashtext('firn_queue'))` : text;
  return { executeSql: (text, values) => driver.executeSql(inTurn(text), values) };
}

/**
 * Carries the ids of work units to workers, on one pg-boss queue for each job, so that a worker can
 * choose its jobs. A message may be lost or come twice: claiming the unit is what counts.
 */
export class WorkQueue {
  private constructor(private readonly boss: PgBoss) {}

  static async open(driver: StateDriver): Promise<WorkQueue> {
    // Messages are deleted as they are taken, which leaves nothing to supervise.
    const boss = new PgBoss({
      db: withSerialDdl(driver),
      schema: "firn_queue",
      supervise: false,
      schedule: false,
    });
    return new WorkQueue(await boss.start());
  }

  /** Sending a unit whose message still waits does nothing. */
  async send(jobId: string, units: readonly WorkUnit[], now: Date): Promise<void> {
    const name = PREFIX + jobId;
    if (!(await this.boss.getQueue(name))) await this.boss.createQueue(name, { name, policy: "short" });
    await this.boss.insert(
      units.map(({ id, notBefore }) => ({
        name,
        data: { unitId: id },
        singletonKey: id,
        // A millisecond early, since pg-boss holds back a message whose time is exactly now.
        startAfter: `${notBefore.getTime() - now.getTime() - 1} milliseconds`,
      })),
    );
  }

  /** Removes the messages that are due, and returns their units' ids. */
  async take(jobId: string, most: number): Promise<string[]> {
    const name = PREFIX + jobId;
    const messages = await this.boss.fetch<{ unitId: string }>(name, { batchSize: most });
    if (messages.length > 0)
      await this.boss.deleteJob(
        name,
        messages.map((message) => message.id),
      );
    return messages.map((message) => message.data.unitId);
  }

  async jobIds(): Promise<string[]> {
    const names = (await this.boss.getQueues()).map((queue) => queue.name);
    return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
  }

  async drop(jobId: string): Promise<void> {
    await this.boss.purgeQueue(PREFIX + jobId);
    await this.boss.deleteQueue(PREFIX + jobId);
  }

  async close(): Promise<void> {
    await this.boss.stop({ graceful: false });
  }
}
