/** Counts things by group and name. */
export class Tally {
  readonly #groups = new Map<string, Map<string, number>>();

  add(group: string, name: string, count = 1): void {
    const counts = this.#groups.get(group) ?? new Map();
    this.#groups.set(group, counts.set(name, this.get(group, name) + count));
  }

  get(group: string, name: string): number {
    return this.#groups.get(group)?.get(name) ?? 0;
  }

  include(other: Tally): void {
    for (const [group, counts] of other.#groups)
      for (const [name, count] of counts) this.add(group, name, count);
  }

  /** One for each group. */
  lines(): string[] {
    const list = (counts: Map<string, number>) =>
      [...counts].map(([name, count]) => `${name} ${count.toLocaleString("en-US")}`).sort();
    return [...this.#groups].map(([group, counts]) => `${group}: ${list(counts).join(", ")}`).sort();
  }
}
