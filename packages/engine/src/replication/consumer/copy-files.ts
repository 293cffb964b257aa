import { rawText } from "../../servicenow/source-row.ts";
import { mapAll } from "../../side-by-side.ts";
import { isFileFault } from "../instance/records.ts";
import type { Delivery, FileInfo, Transfer } from "../messages.ts";
import { isAlike } from "../target/notes.ts";
import { trouble, troubleOf, wholeParts } from "../target/target.ts";
import type { ApplyOptions, Case, Consumer } from "./case.ts";
import type { Link } from "./link.ts";
import { propose } from "./two-way.ts";

const UNREADABLE =
  "The target does not show all of its attachments, so a file could end up there twice. None was uploaded.";
const FIELD = "attachments";

const filesOf = ({ state }: Case) => state?.files ?? [];
const has = (files: readonly FileInfo[], fileId: string) => files.some(({ sys_id }) => sys_id === fileId);
const doubtEndsMs = ({ context }: Consumer, intentAtMs = 0) =>
  intentAtMs + context.settings.UnknownOutcomeSeconds * 1000;
const placeOf = ({ table, link }: Case) => ({ table, sysId: link.targetId ?? "" });

/** For a consumer that is not applying: the link finds the bytes, or asks again, when it next runs. */
export function shelveDelivery(link: Link, delivery: Delivery, nowMs: number): void {
  hearDelivery({ link, failedFiles: new Map(), unaskedFiles: new Map() }, delivery);
  link.dueAtMs = Math.round(nowMs);
}

export function hearDelivery(
  one: Pick<Case, "link" | "failedFiles" | "unaskedFiles">,
  delivery: Delivery,
): void {
  const { comingFiles } = one.link.details;
  const coming = comingFiles[delivery.fileId];
  if ("transfer" in delivery) {
    if (coming) coming.transfer = delivery.transfer;
    else one.unaskedFiles.set(delivery.fileId, delivery.transfer);
  } else if (coming) {
    delete comingFiles[delivery.fileId];
    one.failedFiles.set(delivery.fileId, delivery.failure);
  }
}

/** An upload gets a new id, so a file that is there already is known by its name, size and hash. */
function pair(one: Case, ours: readonly FileInfo[]): void {
  const { files: pairs, comingFiles, shared } = one.link.details;
  // Either side may have removed its file while the copy was on its way. That copy is paired too, and so removed.
  const uploaded = Object.values(comingFiles).flatMap(({ file, intentAtMs }) => (intentAtMs ? file : []));
  const offered = shared?.offeredFiles ?? [];
  for (const file of [...filesOf(one), ...uploaded]) {
    if (file.sys_id in pairs) continue;
    const wasSent = (own: FileInfo) => comingFiles[file.sys_id]?.intentAtMs || has(offered, own.sys_id);
    const isCopy = (own: FileInfo) =>
      isAlike(own, file) &&
      !Object.values(pairs).includes(own.sys_id) &&
      (own.hash === file.hash || !own.hash || !file.hash || wasSent(own));
    const copy =
      ours.find((own) => own.sys_id === file.sys_id && isCopy(own)) ?? [...ours, ...offered].find(isCopy);
    if (copy) pairs[file.sys_id] = copy.sys_id;
  }
}

async function upload(consumer: Consumer, one: Case, file: FileInfo) {
  const { target, transfers, memory, context, generation } = consumer;
  const { family, sysId, details } = one.link;
  const { sys_id: fileId } = file;
  const unasked = one.unaskedFiles.get(fileId);
  // The link does not keep such bytes. If this upload fails, they are asked for.
  if (unasked) details.comingFiles[fileId] ??= { file, generation: 0 };
  const coming = details.comingFiles[fileId];
  const transfer = coming?.transfer ?? unasked;
  const failure = one.failedFiles.get(fileId);
  if (failure) return void one.troubles.push(trouble("FILE_FAILED", failure, [FIELD]));
  if (!coming || !transfer) {
    if (coming?.generation !== generation)
      one.parcels.push({ lane: "seeding", message: { type: "readFile", file: { family, sysId, fileId } } });
    details.comingFiles[fileId] = { ...coming, file, generation };
    return one.waitUntil();
  }
  const sureAtMs = doubtEndsMs(consumer, coming.intentAtMs);
  if (sureAtMs > context.timeMs()) return one.waitUntil(sureAtMs);

  if (!(await transfers.has(transfer))) {
    details.comingFiles[fileId] = { file, intentAtMs: coming.intentAtMs, generation: 0 };
    return one.waitUntil(context.timeMs());
  }
  coming.intentAtMs = Math.round(context.timeMs());
  await memory.save({ links: [one.link] });
  const outcome = await target.addFile(placeOf(one), file, () => transfers.read(transfer));
  if (outcome.kind !== "DONE") {
    coming.intentAtMs = outcome.kind === "UNKNOWN" ? Math.round(context.timeMs()) : undefined;
    return void one.troubles.push(troubleOf(outcome, `given the attachment ${fileId}`, [FIELD]));
  }
  details.files[fileId] = rawText(outcome.row.sys_id);
  if (rawText(outcome.row.size_bytes) !== file.size_bytes)
    one.troubles.push(
      trouble("NOT_STORED", `The attachment ${fileId} has another size on the target.`, [FIELD]),
    );
}

/** Only copies are removed, and only on the word of a whole listing. */
async function removeFormer(
  { target }: Consumer,
  one: Case,
  ours: readonly FileInfo[],
  { isDryRun }: ApplyOptions,
) {
  const { files: pairs } = one.link.details;
  for (const [theirId, fileId] of one.state?.hasAllFiles ? Object.entries(pairs) : []) {
    if (has(filesOf(one), theirId)) continue;
    const copy = one.entry.onDelete === "DELETE" ? ours.find(({ sys_id }) => sys_id === fileId) : undefined;
    if (copy) one.noteDifference(FIELD, null, copy.file_name);
    const [outcome] =
      copy && !isDryRun ? await target.write([{ ...placeOf(one), action: "REMOVE_FILE", fileId }]) : [];
    if (outcome && outcome.kind !== "DONE")
      one.troubles.push(troubleOf(outcome, `rid of the attachment ${fileId}`, [FIELD]));
    else delete pairs[theirId];
  }
}

async function proposeOwn(
  { local, transfers }: Consumer,
  one: Case,
  own: readonly FileInfo[],
): Promise<void> {
  const { shared } = one.link.details;
  if (!local || !shared) return;
  if (one.refusal) {
    shared.offeredFiles = [];
    return;
  }
  const unanswered = shared.proposal ? shared.offeredFiles.filter(({ sys_id }) => !has(own, sys_id)) : [];
  shared.offeredFiles = [...own, ...unanswered];
  for (const [index, file] of own.entries()) {
    const count = [...filesOf(one), ...own.slice(0, index + 1)].filter((it) => isAlike(it, file)).length;
    try {
      const transfer = await local.download(file, (bytes) => transfers.send("delta", bytes));
      propose(one, "UPDATE").files.push({ file, transfer, count });
    } catch (error) {
      if (!isFileFault(error)) throw error;
      one.troubles.push(trouble("FILE_FAILED", error.message, [FIELD]));
    }
  }
}

async function copyFilesOf(consumer: Consumer, one: Case, ours: readonly FileInfo[], options: ApplyOptions) {
  const { files: pairs } = one.link.details;
  for (const [theirId, ourId] of Object.entries(pairs))
    if (!has(ours, ourId) && !(consumer.local && has(filesOf(one), theirId))) delete pairs[theirId];
  pair(one, ours);
  for (const [theirId, ourId] of Object.entries(pairs))
    if (!has(ours, ourId)) propose(one, "UPDATE").removedFileIds.push(theirId);
  const own = ours.filter(({ sys_id }) => !Object.values(pairs).includes(sys_id));
  await removeFormer(consumer, one, ours, options);
  for (const file of filesOf(one).filter(({ sys_id }) => !(sys_id in pairs))) {
    if (!one.isCreated) one.noteDifference(FIELD, file.file_name, null);
    if (!options.isDryRun) await upload(consumer, one, file);
  }
  if (!options.isDryRun) await proposeOwn(consumer, one, own);
}

/** Forgets the files that are no longer coming, and returns their bytes' transfers. */
function dropArrived(consumer: Consumer, one: Case): Transfer[] {
  const { files: pairs, comingFiles } = one.link.details;
  const spent: Transfer[] = [];
  for (const [fileId, { transfer, intentAtMs }] of Object.entries(comingFiles)) {
    if (!(fileId in pairs) && has(filesOf(one), fileId)) continue;
    const sureAtMs = doubtEndsMs(consumer, intentAtMs);
    if (!(fileId in pairs) && sureAtMs > consumer.context.timeMs()) {
      one.waitUntil(sureAtMs);
      continue;
    }
    delete comingFiles[fileId];
    if (transfer) spent.push(transfer);
  }
  return spent;
}

/** Gives the copies of one entry the files that they lack, whose bytes the producer is asked for first. */
export async function copyFiles(
  consumer: Consumer,
  cases: readonly Case[],
  options: ApplyOptions,
): Promise<void> {
  const needsLook = (one: Case) => {
    const [theirIds, pairedIds] = [
      filesOf(one).map(({ sys_id }) => sys_id),
      Object.keys(one.link.details.files),
    ];
    const isBehind =
      Object.keys(one.link.details.comingFiles).length > 0 ||
      theirIds.length !== pairedIds.length ||
      theirIds.some((id) => options.seedingId || !pairedIds.includes(id));
    return one.entry.attachments && !one.state?.isPartial && (isBehind || consumer.local);
  };
  const looked = cases.filter(needsLook);
  if (!looked[0]) return;
  const { targetTable } = looked[0].entry;
  const ids = looked.map((one) => placeOf(one).sysId);
  const listed = await wholeParts(ids, (some) => consumer.target.filesOf(targetTable, some));
  await mapAll(looked, async (one) => {
    const ours = listed.get(placeOf(one).sysId);
    if (ours) await copyFilesOf(consumer, one, ours, options);
    else if (filesOf(one).length > 0) one.troubles.push(trouble("UNREADABLE", UNREADABLE, [FIELD]));
  });
  const done = options.isDryRun ? [] : looked.filter((one) => listed.get(placeOf(one).sysId));
  await consumer.transfers.discard(done.flatMap((one) => dropArrived(consumer, one)));
}
