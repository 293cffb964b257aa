/** Background work that never overlaps itself. Asking for it while it runs makes it run once more. */
export class Chore {
  #running: Promise<void> | undefined;
  #isWanted = false;
  #isStopped = false;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  request(): void {
    this.#isWanted = true;
    this.#running ??= this.#repeat();
  }

  /** Resolves after a run that began after this call. */
  async run(): Promise<void> {
    this.request();
    await this.#running;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#running;
  }

  async #repeat(): Promise<void> {
    do {
      // The embedded database answers without leaving the thread, so a loop over it would starve all I/O.
      await new Promise(setImmediate);
      this.#isWanted = false;
      if (!this.#isStopped) await this.work().catch(this.onError);
    } while (this.#isWanted);
    this.#running = undefined;
  }
}
