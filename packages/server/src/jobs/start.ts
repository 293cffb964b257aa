import { createHash } from "node:crypto";
import { parseInstanceUrl, type Settings } from "@firn/engine";
import { SAVED } from "../connections/saved.ts";
import { type DataDirectory, DataDirectoryOwned } from "../data-directory.ts";
import { invalidInput, notFound, ServerProblem } from "../problem.ts";
import type { Instance, Job } from "../state/models.ts";
import { lock, type Transaction } from "../state/sql.ts";
import type { State } from "../state/state.ts";
import { activate, restart, resume } from "./activation.ts";
import { JobDraft } from "./draft.ts";
import { type Destination, normalizeTables, sameDestination } from "./identity.ts";
import { ACTIVE_STATES, isActive, UNFINISHED_STATES } from "./job-state.ts";
import { hasWorker } from "./scheduler.ts";
import { layerSettings } from "./settings.ts";
import type { JobStore } from "./store.ts";

export interface MirrorRequest {
  instanceId: string;
  archiveId?: string | null;
  tables: string[];
  nodeUrls?: string[] | null;
  settings: Partial<Settings>;
  restart?: boolean | null;
  idempotencyKey?: string | null;
}

export interface JobStart {
  job: Job;
  outcome: "CREATED" | "RESUMED" | "FOLLOWED" | "RESTARTED" | "REPEATED";
}

interface Surroundings {
  state: State;
  store: JobStore;
  directory: DataDirectory;
  settings: Partial<Settings>;
}

const MAX_KEY_LENGTH = 200;

function checkRequest({ tables, idempotencyKey }: MirrorRequest): void {
  if (tables.length === 0)
    throw invalidInput("No table is selected.", "Name at least one, such as incident.");
  const odd = tables.find((name) => /[\s,\p{C}]/u.test(name));
  if (odd)
    throw invalidInput(
      `${JSON.stringify(odd)} is not a table's name.`,
      "Give each name, not label, by itself.",
    );
  if (idempotencyKey === "" || (idempotencyKey?.length ?? 0) > MAX_KEY_LENGTH) {
    throw invalidInput("That cannot be an idempotency key.", `Use 1 to ${MAX_KEY_LENGTH} characters.`);
  }
}

function excludedNodes(instance: Instance, chosen: string[] | null | undefined): string[] {
  const origins = chosen?.map(parseInstanceUrl) ?? instance.nodeUrls;
  const foreign = origins.find((url) => url !== instance.url && !instance.nodeUrls.includes(url));
  if (foreign)
    throw invalidInput(`${foreign} is not a node of ${instance.name}.`, "Add it to the connection first.");
  return instance.nodeUrls.filter((url) => !origins.includes(url));
}

/** The directory's owner does the work, so it has to be this process or one that shares its job state. */
async function embeddedHome({ directory, state }: Surroundings): Promise<string> {
  const isOwned = await directory.tryToOwn(state.installationId);
  if (isOwned || directory.ownerNote?.installationId === state.installationId)
    return directory.id.readOrCreate();
  throw new DataDirectoryOwned(directory.path, null);
}

async function findDestination(transaction: Transaction, { instanceId, archiveId }: MirrorRequest) {
  const instance = await transaction.instance.findFirst({ where: { id: instanceId, ...SAVED } });
  if (!instance) throw notFound("instance", instanceId);
  if (archiveId == null) return { instance, archive: null };
  const archive = await transaction.archive.findFirst({ where: { id: archiveId, ...SAVED } });
  if (!archive) throw notFound("archive", archiveId);
  return { instance, archive };
}

/** One under way comes before one that has stopped, and a newer before an older. */
async function findUnfinished(transaction: Transaction, destination: Destination, tables: string[]) {
  const identity = {
    kind: "MIRROR",
    selectedTables: { equals: tables },
    ...sameDestination(destination),
  } as const;
  const live = await transaction.job.findFirst({ where: { ...identity, state: { in: ACTIVE_STATES } } });
  return (
    live ??
    transaction.job.findFirst({
      where: { ...identity, state: { in: UNFINISHED_STATES } },
      orderBy: { id: "desc" },
    })
  );
}

async function continueJob(draft: JobDraft, request: MirrorRequest): Promise<JobStart["outcome"]> {
  if (request.restart) {
    await restart(draft);
    return "RESTARTED";
  }
  if (isActive(draft.job.state) && draft.job.restingState === null && hasWorker(draft)) return "FOLLOWED";
  await resume(draft);
  return "RESUMED";
}

function hashOf({ instanceId, archiveId, tables, nodeUrls, settings, restart }: MirrorRequest): string {
  const parts = [instanceId, archiveId, tables, nodeUrls, Object.entries(settings).sort(), Boolean(restart)];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

async function findByKey(transaction: Transaction, request: MirrorRequest): Promise<string | undefined> {
  const key = request.idempotencyKey;
  const known = key ? await transaction.startKey.findUnique({ where: { key } }) : null;
  if (!known || known.requestHash === hashOf(request)) return known?.jobId;
  const message = `That idempotency key started job ${known.jobId}, with another request.`;
  throw new ServerProblem("IDEMPOTENCY_KEY_REUSED", message, "Use a new key for a new request.");
}

export async function startMirror(
  surroundings: Surroundings,
  typed: MirrorRequest,
  createdBy: string,
): Promise<JobStart> {
  const request = { ...typed, tables: normalizeTables(typed.tables) };
  checkRequest(request);
  const dataDirectoryId = request.archiveId == null ? await embeddedHome(surroundings) : null;

  let outcome: JobStart["outcome"] = "REPEATED";
  const job = await surroundings.store.findAndChange(async (transaction) => {
    await lock(transaction, "connections");
    const repeatedId = await findByKey(transaction, request);
    if (repeatedId) return JobDraft.open(transaction, repeatedId);

    const { instance, archive } = await findDestination(transaction, request);
    const unfinished = await findUnfinished(
      transaction,
      { instance, archive, dataDirectoryId },
      request.tables,
    );
    const details = {
      instanceId: instance.id,
      archiveId: archive?.id ?? null,
      excludedNodeUrls: excludedNodes(instance, request.nodeUrls),
      ...layerSettings(surroundings.settings, unfinished, request.settings),
    };
    const fresh = {
      kind: "MIRROR",
      state: "PENDING",
      selectedTables: request.tables,
      dataDirectoryId,
      createdBy,
    } as const;
    const { id } = unfinished ?? (await transaction.job.create({ data: { ...fresh, ...details } }));

    const draft = await JobDraft.open(transaction, id);
    Object.assign(draft.job, details);
    if (!unfinished) await activate(draft, `Started by ${createdBy}.`);
    outcome = unfinished ? await continueJob(draft, request) : "CREATED";
    const key = request.idempotencyKey;
    if (key) await transaction.startKey.create({ data: { key, requestHash: hashOf(request), jobId: id } });
    return draft;
  });
  return { job, outcome };
}
