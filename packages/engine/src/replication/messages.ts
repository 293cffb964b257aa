import type { ChangeCursor } from "../changes/change-pages.ts";
import type { ListingPosition } from "../changes/listing.ts";
import type { Version } from "../changes/version.ts";
import type { Problem } from "../problem.ts";
import type { Definition } from "./config/definition.ts";

/** Raw text by field. One that is absent is unknown, not empty. */
export type Values = Record<string, string>;

/** A row of `sys_journal_field`. */
export type Note = Values & { sys_id: string; element: string; value: string };
/** A row of `sys_attachment`. */
export type FileInfo = Values & { sys_id: string; file_name: string; size_bytes: string };

export interface RecordKey {
  family: string;
  sysId: string;
}

export const keyOf = ({ family, sysId }: RecordKey) => `${family} ${sysId}`;

/** Bytes that have travelled ahead, in chunks. */
interface ChunkedTransfer {
  id: string;
  chunks: number;
  sha256: string;
}

/** A small file that goes with its delta has its bytes in the message itself. */
export type Transfer = ChunkedTransfer | { base64: string };

interface Reading extends RecordKey {
  entry: string;
  /** When its request began, in microseconds by the producer's clock. The later reading wins. */
  version: number;
}

export interface RecordState extends Reading {
  kind: "STATE";
  /** Its class on the target. */
  table: string;
  values: Values;
  /** Fields whose transformation failed, with the reasons. */
  failures: Record<string, string>;
  notes: Note[];
  files: FileInfo[];
  /** Only then is a file that is not listed a removed one. */
  hasAllFiles: boolean;
  sourceVersion: Version;
  /** Its stamp by Firn's clock, by which two instances' edits can be compared. */
  changedAtMs: number;
  /** It has only some fields, for a record that the consumer has already. */
  isPartial?: boolean;
}

export interface ProofOfDeletion {
  /** By the instance's clock. Null if the proof has no time. */
  loggedAtMs: number | null;
}

/** Why a consumer gets no state. A record that is `GONE` without proof may only be hidden. */
export type Absence =
  | { kind: "GONE"; proof: ProofOfDeletion | null }
  | { kind: "LEFT" | "MOVED" }
  | { kind: "UNREADABLE"; reason: string };

/** The latest that the producer knows of a record. Any news can take the place of all that came before. */
export type News = RecordState | (Reading & Absence);

type TroubleCode =
  | "NOT_STORED"
  | "WRITE_REFUSED"
  | "UNKNOWN_OUTCOME"
  | "AMBIGUOUS_MATCH"
  | "UNMATCHABLE"
  | "UNRESOLVED_REFERENCE"
  | "TRANSFORMATION_FAILED"
  | "UNREADABLE"
  | "FILE_FAILED";

/** What keeps one record from being as it should. */
export interface Trouble {
  code: TroubleCode;
  /** It holds names and ids, and no value. */
  message: string;
  fields: string[];
  /** The instance's own words, which can quote the record. */
  detail?: string;
}

/** A consumer's edit. It is written only if the producer's record still has the values of `from`. */
export interface Proposal extends RecordKey {
  id: string;
  entry: string;
  table: string;
  action: "CREATE" | "UPDATE" | "DELETE";
  from: Values;
  to: Values;
  /** The record is to have at least `count` like each of these. */
  notes: { note: Note; count: number }[];
  files: { file: FileInfo; transfer: Transfer; count: number }[];
  removedFileIds: string[];
}

export interface Answer extends RecordKey {
  proposalId: string;
  /** Fields that have, or had, the proposed values. */
  takenFields: string[];
  /** Kinds of notes that were stored in other words. */
  alteredNotes: string[];
  /** The record's files just after a proposal of some, since later news can overtake that state. */
  files: FileInfo[];
  trouble: Trouble | null;
}

export type PagePosition = { listing: ListingPosition } | { change: ChangeCursor };

export interface SeedingRequest {
  entry: string;
  /** Just these records, whether or not they are still there. */
  sysIds?: string[];
  fields?: string[];
  /** Just what has changed since, by the instance's clock. */
  sinceMs?: number;
  position: PagePosition | null;
  size: number;
  isDryRun: boolean;
}

export interface SeedingPage {
  news: News[];
  next: PagePosition | null;
  /** Of the whole table, with its first page. */
  rowsCounted: number | null;
  /** Records, notes and files that the instance counts and withholds. */
  unreadable: number;
  withheldFields: string[];
  instanceNowMs: number;
}

export interface FileRequest extends RecordKey {
  fileId: string;
}

export type Delivery = FileRequest & ({ transfer: Transfer } | { failure: string });

export type Explanation = Pick<Problem, "code" | "message" | "remedy">;

/** Deltas have a lane of their own, so that they and a seeding never wait for each other. */
export const LANES = ["delta", "seeding"] as const;
export type Lane = (typeof LANES)[number];

export interface ToConsumer {
  /** `deliveries` has small new files, which nobody has asked for yet. */
  delta:
    | { type: "changes"; definitionVersion: number; news: News[]; answers: Answer[]; deliveries?: Delivery[] }
    /** All that one poll of a table has found is sent, so that the brake can weigh it. */
    | { type: "roundEnd"; family: string };
  seeding:
    | { type: "definition"; version: number; definition: Definition }
    | { type: "page"; requestId: string; page: SeedingPage }
    | { type: "noPage"; requestId: string; problem: Explanation }
    | { type: "files"; deliveries: Delivery[] };
}

export interface ToProducer {
  delta: { type: "proposals"; proposals: Proposal[] } | { type: "resend"; entry: string; sysIds: string[] };
  seeding:
    | { type: "readPage"; requestId: string; request: SeedingRequest }
    | { type: "readFile"; file: FileRequest };
}

/** Messages with the lanes that they travel on. */
export type Parcel<Direction extends Record<Lane, unknown>> = {
  [Name in Lane]: { lane: Name; message: Direction[Name] };
}[Lane];

/** Queues bytes ahead of the message that will name them, and reads those that have arrived. */
export interface Transfers {
  send(lane: Lane, bytes: AsyncIterable<Buffer>): Promise<Transfer>;
  has(transfer: Transfer): Promise<boolean>;
  /** Throws unless they are whole. */
  read(transfer: Transfer): AsyncIterable<Buffer>;
  discard(transfers: readonly Transfer[]): Promise<void>;
}
