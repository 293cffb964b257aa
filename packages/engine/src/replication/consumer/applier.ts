import { groupBy } from "../../collections.ts";
import { mapAll } from "../../side-by-side.ts";
import type { DefinedEntry } from "../config/definition.ts";
import { KeyLocks } from "../key-locks.ts";
import { type Answer, type Delivery, keyOf, type News, type RecordKey } from "../messages.ts";
import { type ApplyOptions, Case, type Consumer } from "./case.ts";
import { hearDelivery } from "./copy-files.ts";
import { copyIdOf, hear, type Link, newDetails, newLink } from "./link.ts";
import { addLosses, type LossTally } from "./losses.ts";
import { settle } from "./settle.ts";
import { hearAnswer } from "./two-way.ts";

/** Reasons to look at records. */
export interface Occasion {
  news?: readonly News[];
  answers?: readonly Answer[];
  deliveries?: readonly Delivery[];
  /** Links that are due, held, or changed on the target. */
  keys?: readonly RecordKey[];
  /** In a bidirectional set: the target's records that the source may not have. */
  strangers?: readonly (RecordKey & { entry: string })[];
}

/** The one way in which anything reaches the target: deltas, seedings, comparisons, retries and merges. */
export class Applier {
  private readonly locks = new KeyLocks();

  constructor(
    readonly consumer: Consumer,
    readonly losses: LossTally,
  ) {}

  entry(table: string): DefinedEntry | undefined {
    return this.consumer.definition.entries.find((entry) => entry.table === table);
  }

  apply(occasion: Occasion, options: ApplyOptions = {}): Promise<Case[]> {
    const { consumer } = this;
    const keys = Object.values(occasion).flat() as RecordKey[];
    // Two records that nothing ties yet could have the same key.
    const keyed = consumer.definition.entries
      .filter(({ matchFields }) => matchFields.length > 0)
      .map(({ family }) => family);
    const locks = keys.map((key) => (keyed.includes(key.family) ? key.family : keyOf(key)));
    return this.locks.run([...new Set(locks)], async () => {
      consumer.context.signal.throwIfAborted();
      const cases = await this.openCases(keys, occasion, options);
      const byLevel = [...groupBy(cases, ({ entry }) => entry.level)].sort(([a], [b]) => a - b);
      for (const [, ofLevel] of byLevel)
        await mapAll(groupBy(ofLevel, ({ entry }) => entry).values(), (some) =>
          settle(consumer, some, options),
        );
      // What an operator has let through does not count against later changes.
      if (!options.isDryRun && !options.verdict?.isByOperator)
        addLosses(this.losses, cases, consumer.context.timeMs());
      return cases;
    });
  }

  private async openCases(
    keys: readonly RecordKey[],
    occasion: Occasion,
    { seedingId, isDryRun }: ApplyOptions,
  ) {
    const { memory, context } = this.consumer;
    const { news = [], answers = [], deliveries = [], strangers = [] } = occasion;
    const links = new Map<string, Link>();
    for (const [family, some] of groupBy(keys, (key) => key.family)) {
      const ids = [...new Set(some.map(({ sysId }) => sysId))];
      for (const link of await memory.find(family, ids)) links.set(keyOf(link), link);
    }
    await this.adoptStrangers(links, strangers);
    for (const item of news) {
      const link = links.get(keyOf(item)) ?? newLink(item, item.entry);
      links.set(keyOf(item), link);
      hear(link, item);
      link.seedingId = seedingId ?? link.seedingId;
    }

    const cases = new Map<string, Case>();
    const abandoned: Link[] = [];
    for (const [key, link] of links) {
      const entry = this.entry(link.entry);
      if (entry) cases.set(key, new Case(link, entry));
      else if (link.status !== "SETTLED")
        abandoned.push({ ...link, status: "SETTLED", dueAtMs: null, heldKind: null });
    }
    if (abandoned.length > 0 && !isDryRun) await memory.save({ links: abandoned });
    const withCase = <Item extends RecordKey>(
      items: readonly Item[],
      take: (one: Case, item: Item) => void,
    ) => {
      for (const item of items) {
        const one = cases.get(keyOf(item));
        if (one) take(one, item);
      }
    };
    withCase(news, (one) => Object.assign(one, { hasNews: true }));
    for (const one of cases.values()) {
      const { dueAtMs, details } = one.link;
      // A proposal that was turned down is not made again before its time.
      if (dueAtMs !== null && dueAtMs > context.timeMs()) one.refusal = details.shared?.refusal ?? null;
    }
    withCase(answers, hearAnswer);
    withCase(deliveries, hearDelivery);
    for (const { link, refusal } of cases.values())
      if (link.details.shared) link.details.shared.refusal = refusal;
    return [...cases.values()];
  }

  private async adoptStrangers(
    links: Map<string, Link>,
    strangers: NonNullable<Occasion["strangers"]>,
  ): Promise<void> {
    for (const [family, some] of groupBy(strangers, (key) => key.family)) {
      const ids = some.map(({ sysId }) => sysId);
      const tied = new Set((await this.consumer.memory.findByTarget(family, ids)).map(copyIdOf));
      for (const stranger of some) {
        const link = links.get(keyOf(stranger)) ?? newLink(stranger, stranger.entry);
        if (tied.has(stranger.sysId) || copyIdOf(link)) continue;
        links.set(keyOf(stranger), {
          ...link,
          targetId: stranger.sysId,
          isReleased: false,
          details: newDetails(),
        });
      }
    }
  }
}
