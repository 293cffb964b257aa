/** After this long, a node that was down gets another request. */
const DOWN_FOR_MS = 30_000;

/** Spreads shards over an instance's URLs in turn, passing over those that are down. */
export class NodePool {
  private readonly downSinceMs = new Map<string, number>();

  constructor(private readonly urls: readonly [string, ...string[]]) {}

  pick(shardNumber = 0): string {
    const first = shardNumber % this.urls.length;
    const inTurn = [...this.urls.slice(first), ...this.urls.slice(0, first)];
    const downSince = (url: string) => this.downSinceMs.get(url) ?? 0;
    const up = inTurn.find((url) => Date.now() - downSince(url) > DOWN_FOR_MS);
    return up ?? inTurn.reduce((longest, url) => (downSince(url) < downSince(longest) ? url : longest));
  }

  markDown(url: string): void {
    this.downSinceMs.set(url, Date.now());
  }

  markUp(url: string): void {
    this.downSinceMs.delete(url);
  }
}
