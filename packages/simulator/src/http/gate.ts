/** Lets a bounded number of requests in at once, and the rest in order of arrival. */
export class Gate {
  #running = 0;
  readonly #waiting: (() => void)[] = [];

  constructor(private readonly limits: () => { slots: number; queue: number }) {}

  get isIdle(): boolean {
    return this.#running === 0;
  }

  get isFull(): boolean {
    const { slots, queue } = this.limits();
    return this.#running >= slots && this.#waiting.length >= queue;
  }

  async run<T>(work: (waitedMs: number) => Promise<T>): Promise<T> {
    const arrivedAtMs = performance.now();
    const mustWait = this.#running >= this.limits().slots;
    if (mustWait) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    else this.#running += 1;
    try {
      return await work(mustWait ? Math.ceil(performance.now() - arrivedAtMs) : 0);
    } finally {
      this.#running -= 1;
      while (this.#waiting.length > 0 && this.#running < this.limits().slots) {
        this.#running += 1;
        this.#waiting.shift()?.();
      }
    }
  }
}
