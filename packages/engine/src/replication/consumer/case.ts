import type { BrakeKind } from "../../sync/ledger.ts";
import type { DefinedEntry, Definition } from "../config/definition.ts";
import type { ReplicationContext } from "../context.ts";
import type { InstanceRecords } from "../instance/records.ts";
import type {
  Parcel,
  Proposal,
  RecordState,
  ToProducer,
  Transfer,
  Transfers,
  Trouble,
  Values,
} from "../messages.ts";
import type { Target, TargetRow, Write } from "../target/target.ts";
import type { Link } from "./link.ts";
import type { Conflict, ConsumerMemory } from "./memory.ts";

export interface Consumer {
  context: ReplicationContext;
  definition: Definition;
  target: Target;
  /** The target's own records, in a bidirectional set. */
  local: InstanceRecords | null;
  memory: ConsumerMemory;
  transfers: Transfers;
  /** Grows when the subscription starts afresh, after which earlier requests get no answer. */
  generation: number;
}

export interface ApplyOptions {
  seedingId?: string;
  /** Finds the differences, and writes nothing. */
  isDryRun?: boolean;
  /** A dry run saves no tie, so it keeps here the target's ids that it has matched by key, for later references. */
  foreseenIds?: Map<string, string>;
  /** The word on changes that the brake has held. */
  verdict?: { kind: BrakeKind; isAllowed: boolean; isByOperator: boolean };
}

/** How the target's record stood to the source's. */
export interface Difference {
  action: "CREATE" | "UPDATE" | "DELETE";
  fields: { name: string; source: string | null; target: string | null }[];
}

/** The work on one record. */
export class Case {
  /** The source's values that the target takes, under the target's ids. */
  wanted: Values = {};
  /** Null where the target is known to lack it. */
  current: TargetRow | null = null;
  write: Write | null = null;
  proposal: Proposal | null = null;
  difference: Difference | null = null;
  conflicts: Conflict[] | null = null;
  readonly troubles: Trouble[] = [];
  /** Those that the producer has just failed to send, with the reasons. */
  readonly failedFiles = new Map<string, string>();
  /** Those that have come with the news. */
  readonly unaskedFiles = new Map<string, Transfer>();
  readonly parcels: Parcel<ToProducer>[] = [];
  /** When to look again, for what is no fault. Infinite where a message will say when. */
  waitsUntilMs: number | null = null;
  /** Nothing more is done about it now. */
  isStopped = false;
  isCreated = false;
  /** Whether a message has brought it up, rather than a retry. */
  hasNews = false;
  /** Why the producer has just turned a proposal down. */
  refusal: Trouble | null = null;
  /** Whether the two records are tied for the first time. */
  isFirstMatch = false;
  /** In a bidirectional set: the copy is gone, and nothing proves that it was deleted. */
  hasCopyVanished = false;
  /** Values that the write fills (-1) or empties (1), for the brake. */
  readonly valueLosses = new Map<string, number>();

  constructor(
    readonly link: Link,
    readonly entry: DefinedEntry,
  ) {}

  get state(): RecordState | null {
    const { news } = this.link.details;
    return news?.kind === "STATE" ? news : null;
  }

  get table(): string {
    return this.current?.table ?? this.state?.table ?? this.entry.targetTable;
  }

  stop(cause?: Trouble): void {
    if (cause) this.troubles.push(cause);
    this.isStopped = true;
  }

  waitUntil(atMs = Number.POSITIVE_INFINITY): void {
    this.waitsUntilMs = Math.min(atMs, this.waitsUntilMs ?? atMs);
  }

  hold(kind: BrakeKind, fields: string[] = []): void {
    Object.assign(this.link, { heldKind: kind, heldFields: fields });
    for (const name of ["number", "name", ...fields]) {
      const value = this.current?.values[name] || this.wanted[name];
      if (value) this.link.details.heldValues[name] = value;
    }
    [this.write, this.proposal] = [null, null];
    this.stop();
  }

  noteDifference(name: string, source: string | null, target: string | null): void {
    this.difference ??= { action: "UPDATE", fields: [] };
    this.difference.fields.push({ name, source, target });
  }
}

export const going = (cases: readonly Case[]) => cases.filter((it) => !it.isStopped);
