interface Entry<Resource> {
  resource: Promise<Resource>;
  users: number;
  idleTimer?: NodeJS.Timeout;
}

/** Resources that are opened on first use, shared by key, and closed when nobody has used them for a while. */
export class SharedPool<Resource extends { close(): Promise<void> }> {
  readonly #entries = new Map<string, Entry<Resource>>();
  readonly #closing = new Map<string, Promise<void>>();

  constructor(
    private readonly idleMs: number,
    private readonly onError: (error: unknown) => void,
  ) {}

  async use<T>(
    key: string,
    open: () => Promise<Resource>,
    work: (resource: Resource) => Promise<T>,
  ): Promise<T> {
    const entry = this.#entries.get(key) ?? this.#open(key, open);
    clearTimeout(entry.idleTimer);
    entry.users++;
    try {
      return await work(await entry.resource);
    } finally {
      if (--entry.users === 0 && this.#entries.get(key) === entry) {
        entry.idleTimer = setTimeout(() => this.#close(key, entry), this.idleMs).unref();
      }
    }
  }

  async close(): Promise<void> {
    for (const [key, entry] of this.#entries) this.#close(key, entry);
    await Promise.all(this.#closing.values());
  }

  #open(key: string, open: () => Promise<Resource>): Entry<Resource> {
    const entry = { resource: Promise.resolve(this.#closing.get(key)).then(open), users: 0 };
    entry.resource.catch(() => this.#entries.delete(key));
    this.#entries.set(key, entry);
    return entry;
  }

  #close(key: string, { resource, idleTimer }: Entry<Resource>): void {
    clearTimeout(idleTimer);
    this.#entries.delete(key);
    // Whoever wanted a resource that failed to open has already been told.
    const closed = resource.then(
      (opened) => opened.close().catch(this.onError),
      () => {},
    );
    this.#closing.set(
      key,
      closed.then(() => void this.#closing.delete(key)),
    );
  }
}
