import { setImmediate as nextLoop, setTimeout as sleep } from "node:timers/promises";

/** A batch that follows another waits this long, since more is then likely to come. */
const LINGER_MS = 10;

interface Waiting<Item> {
  item: Item;
  resolve(): void;
  reject(error: unknown): void;
}

/** Does one batch at a time, in order: whatever has been added while the last one was done. */
export class Gathering<Item> {
  #waiting: Waiting<Item>[] = [];
  #isBusy = false;

  /** `work` does all of a batch or none of it. */
  constructor(private readonly work: (items: Item[]) => Promise<void>) {}

  add(item: Item): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      if (!this.#isBusy) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#isBusy = true;
    await nextLoop();
    while (this.#waiting.length > 0) {
      await this.#attempt(this.#waiting.splice(0));
      await sleep(LINGER_MS);
    }
    this.#isBusy = false;
  }

  /** A batch that fails is tried item by item, so that a bad one fails alone. */
  async #attempt(batch: readonly Waiting<Item>[]): Promise<void> {
    try {
      await this.work(batch.map(({ item }) => item));
      for (const { resolve } of batch) resolve();
    } catch (error) {
      if (batch.length === 1) batch[0]?.reject(error);
      else for (const one of batch) await this.#attempt([one]);
    }
  }
}
