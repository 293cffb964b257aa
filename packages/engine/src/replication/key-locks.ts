/** Lets work on the same keys take turns, in the order of asking, and all other work run side by side. */
export class KeyLocks {
  private readonly lastByKey = new Map<string, Promise<unknown>>();

  async run<T>(keys: readonly string[], work: () => Promise<T>): Promise<T> {
    const earlier = new Set(keys.flatMap((key) => this.lastByKey.get(key) ?? []));
    const running = Promise.allSettled(earlier).then(work);
    for (const key of keys) this.lastByKey.set(key, running);
    try {
      return await running;
    } finally {
      for (const key of keys) if (this.lastByKey.get(key) === running) this.lastByKey.delete(key);
    }
  }
}
