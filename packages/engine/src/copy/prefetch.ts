/**
 * Reads up to `depth` items ahead of the consumer, and no further. Once `isWanted` says no, what has been
 * asked for is still delivered. A failure arrives in its turn, after the items before it.
 */
export async function* prefetch<Item>(
  source: AsyncIterator<Item>,
  depth: number,
  isWanted: () => boolean = () => true,
): AsyncGenerator<Item> {
  const ahead: Promise<IteratorResult<Item>>[] = [];
  const askAhead = () => {
    while (ahead.length < depth && isWanted()) {
      const next = source.next();
      // A consumer that leaves early never awaits it.
      next.catch(() => {});
      ahead.push(next);
    }
  };
  askAhead();
  for (let next = await ahead.shift(); next && !next.done; next = await ahead.shift()) {
    askAhead();
    yield next.value;
  }
}
