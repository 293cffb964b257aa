import { Instance } from "@firn/simulator";
import { expect, onTestFailed } from "vitest";
import { openArchiveReader } from "../../../../test/support/compare.ts";
import { addInstance, simulate } from "../support/bench.ts";
import { openFirn, PROBLEM, QUICK } from "../support/firn.ts";

/** Reading a set takes many statements, so it is not done as often as other tests look. */
export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 400 });

export const SETTINGS = {
  PollIntervalSeconds: 1,
  QuietPollIntervalSeconds: 1,
  HeartbeatSeconds: 1,
  UnknownOutcomeSeconds: 1,
};

const SET = `id state allowedActions problem { code message remedy } warnings history { state }
  health { status explanation tasks { name lastRunAt } } waitingRecordCount heldRecordCount payloadErrorCount
  payloadErrors { nodes { table sysId payload causes { code message fields } } }
  conflicts { nodes { id sysId field baseValue producerValue consumerValue } }
  errors { id state count problem { code message } } routes { value subscriptionId recordCount }
  brakes { id kind state affectedRows summary preview { nodes { sysId values { field value } } } }
  seedings { id purpose state isDryRun problem { message } history { state }
    tables { table fields counted sent succeeded creates updates deletes unreadable }
    differences { nodes { sysId action fields { name source target } } } }
  subscriptions { id peerName approval peerApproval peerState needsReseed caughtUpTo outgoingMessages
    rejectedMessages retryRequests topics keys { keyId state } lag { messages dataSeconds networkSeconds } }`;

export const TICKETS = [
  {
    name: "task",
    extensionModel: "hierarchy",
    fields: {
      number: "string",
      title: "string",
      region: "string",
      active: "boolean",
      work_notes: "journal_input",
    },
  },
  {
    name: "incident",
    parent: "task",
    fields: { severity: { type: "integer", choices: { 1: "High", 2: "Low" } } },
  },
  { name: "problem", parent: "task", fields: {} },
];

const RELATED = ["sys_journal_field", "sys_attachment", "sys_audit_delete"];

export const instanceWith = (tables = TICKETS, standardTables = RELATED) =>
  new Instance(tables, { standardTables });

export const idsUpTo = (count) =>
  Array.from({ length: count }, (_, index) => `id${String(index).padStart(3, "0")}`);

export function addIncidents(instance, count, values = () => ({})) {
  const sys_updated_on = "2024-01-01 00:00:00";
  for (const [index, sys_id] of idsUpTo(count).entries())
    instance.insert("incident", {
      sys_id,
      sys_updated_on,
      title: `Title ${index}`,
      severity: "1",
      active: "true",
      ...values(index),
    });
}

/** All that should be equal on both sides, straight from an instance: values, notes in their order, and files. */
export function contentOf(instance, table, keep = () => true) {
  const partsOf = (related, field, id) =>
    instance.tableNames().includes(related)
      ? [...instance.rows(related)].filter((row) => row[field] === id)
      : [];
  const rows = [...instance.rows(table)].filter(keep).map((row) => {
    const values = Object.entries(row).filter(
      ([name]) => !name.startsWith("sys_") || name === "sys_class_name",
    );
    const notes = partsOf("sys_journal_field", "element_id", row.sys_id).map(
      (it) => `${it.element}: ${it.value}`,
    );
    const files = partsOf("sys_attachment", "table_sys_id", row.sys_id).map(
      (it) => `${it.file_name} ${instance.file(it.sys_id).sha256}`,
    );
    return [row.sys_id, { ...Object.fromEntries(values), notes: notes.sort(), files: files.sort() }];
  });
  return Object.fromEntries(rows);
}

/** What a script does with sets. */
export function setsOf(firn) {
  const tryTo = (name, args, fields = "__typename") =>
    firn.call(`mutation { ${name}(${args}) { ${fields} ${PROBLEM} } }`);
  const act = async (name, args, fields) => {
    const result = await tryTo(name, args, fields);
    expect(result.code, result.message).toBeUndefined();
    return result;
  };
  const tryCreate = (name, inputType, type, input) =>
    firn.call(
      `mutation ($input: ${inputType}!) { ${name}(input: $input) { ... on ${type} { id } ${PROBLEM} } }`,
      { input },
    );
  const create = async (...args) => {
    const result = await tryCreate(...args);
    expect(result.code, result.message).toBeUndefined();
    return result.id;
  };
  const read = (id) => firn.call(`query ($id: ID!) { replicationSet(id: $id) { ${SET} } }`, { id });
  const shows = (id, expected) => eventually(() => read(id)).toMatchObject(expected);
  const steer = (action, id, more = "") => act(`${action}ReplicationSet`, `id: "${id}" ${more}`);
  const withSettings = (input) => ({ ...input, settings: { ...SETTINGS, ...input.settings } });

  return {
    ...{ ...firn, tryTo, act, tryCreate, read, shows, steer },
    async producer(simulator, entries, input = {}) {
      const instanceId = (await addInstance(firn, { url: simulator.url })).id;
      const entrySetId = await create("createEntrySet", "EntrySetInput", "EntrySet", {
        name: simulator.url,
        entries,
      });
      const all = withSettings({ name: "producer", instanceId, entrySetId, ...input });
      const id = await create("createProducerSet", "ProducerSetInput", "ReplicationSet", all);
      await steer("activate", id);
      const updateEntries = (changed) =>
        firn.call(
          `mutation ($id: ID!, $input: EntrySetInput!) { updateEntrySet(id: $id, input: $input) { ${PROBLEM} } }`,
          { id: entrySetId, input: { name: simulator.url, entries: changed } },
        );
      return { id, entrySetId, instanceId, updateEntries };
    },
    async consumer(producerSetId, simulator, { dryRun = false, ...input } = {}) {
      const instanceId = simulator && (await addInstance(firn, { url: simulator.url })).id;
      const all = withSettings({ name: simulator?.url ?? "archive", producerSetId, instanceId, ...input });
      const id = await create("createConsumerSet", "ConsumerSetInput", "ReplicationSet", all);
      await steer("activate", id, `dryRun: ${dryRun}`);
      return id;
    },
    /** Resolves to the consumer once it has dealt with a poll that began after this call. */
    async caughtUp(id) {
      const now = new Date().toISOString();
      const glance = `{ replicationSet(id: "${id}") { state problem { message } waitingRecordCount seedings(first: 1) { state } subscriptions { caughtUpTo } } }`;
      const isCaughtUp = ({ waitingRecordCount, seedings, subscriptions }) =>
        waitingRecordCount === 0 &&
        !/QUEUED|STARTED/.test(seedings[0]?.state) &&
        subscriptions[0].caughtUpTo > now;
      await eventually(() => firn.call(glance)).toSatisfy(isCaughtUp);
      return read(id);
    },
  };
}

export async function openWorkingFirn(options = {}) {
  const firn = await openFirn({ tuning: { ...QUICK, heartbeatMs: 3000 }, ...options });
  await firn.runtime.startWorker();
  onTestFailed(() => {
    const lines = firn.logged.filter(({ level }) => level !== "debug").slice(-40);
    console.error(lines.map(({ msg, message, err }) => `${msg ?? message} ${err?.stack ?? ""}`).join("\n"));
  });
  return setsOf(firn);
}

/** One Firn with a producer set on `source`, and a consumer set on `target`. */
export async function replicate(
  source,
  target,
  entries,
  { producer = {}, consumer = {}, from = {}, to = {}, runtime = {} } = {},
) {
  const [sourceSimulator, targetSimulator] = [await simulate(source, from), await simulate(target, to)];
  const firn = await openWorkingFirn(runtime);
  const made = await firn.producer(sourceSimulator, entries, producer);
  const consumerId = await firn.consumer(made.id, targetSimulator, consumer);
  return {
    ...{ ...firn, ...made, producerId: made.id, consumerId, from: sourceSimulator, to: targetSimulator },
    settled: () => firn.caughtUp(consumerId),
    becomesEqual: (table = "task", keep = undefined) =>
      eventually(() => contentOf(target, table)).toEqual(contentOf(source, table, keep)),
  };
}

/** The check of write access is a write to a record that does not exist. */
export const writesOf = (simulator) => simulator.writes.filter(({ sysId }) => !/^0+$/.test(sysId ?? ""));

export async function select(url, query) {
  const reader = await openArchiveReader(url);
  return reader.query(query).finally(reader.close);
}
