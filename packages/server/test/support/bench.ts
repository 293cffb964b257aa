import { Instance, startSimulator } from "@firn/simulator";
import { expect, onTestFinished } from "vitest";
import { compareArchive } from "../../../../test/support/compare.ts";
import { eventually, freshDatabase, openFirn, PROBLEM } from "./firn.ts";

const JOB = `id state allowedActions problem { code message remedy } restarts rowsCopied rowsCounted rowsPerSecond
  etaSeconds rowFailureCount verbatimValueCount tablesTotal tablesFinished tablesFailed nextAttemptAt
  tables { nodes { name phase outcome lastError rowsCopied rowsUnreadable insertFailureCount retrieveFailureCount
    shards { nodes { number phase cursor node workerId rowsCopied lastError } } } }`;

/** Every large table is read in four shards, ten rows at a time. */
export const SHARDED = { ShardRowCountThreshold: 1, ShardCount: 4, KeysetPageSize: 10 };

/** Tables of so many rows each, by name. */
export function instanceOf(sizes) {
  const instance = new Instance(
    Object.keys(sizes).map((name) => ({ name, fields: { u_name: "string", u_size: "integer" } })),
  );
  for (const [name, count] of Object.entries(sizes)) {
    instance.generate(name, { count, row: (index) => ({ u_name: `row ${index}`, u_size: String(index) }) });
  }
  return instance;
}

export async function simulate(instance, conditions = {}) {
  const simulator = await startSimulator({ instance, ...conditions });
  onTestFinished(() => simulator.close());
  return simulator;
}

/** A request for whole rows, as opposed to a probe or a list of ids. */
export const isPage = ({ api, params }) => api === "table" && !params.sysparm_fields;

/** Holds back the answers to matching requests, until `open` is called. */
export function hold(simulator, matches = isPage) {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  const held = [];
  simulator.beforeRequest((request) => matches(request) && held.push(request) && opened);
  onTestFinished(() => open());
  return { held, open };
}

/** Lets the first pages through, and holds the rest. */
export function holdAfter(simulator, pages) {
  let seen = 0;
  return hold(simulator, (request) => isPage(request) && ++seen > pages);
}

/** What a script does with jobs. */
export function jobsOf({ call, collect }) {
  const job = async (id) => {
    const found = await call(`query ($id: ID!) { job(id: $id) { ${JOB} } }`, { id });
    return { ...found, table: Object.fromEntries(found.tables.nodes.map((table) => [table.name, table])) };
  };
  return {
    job,
    act: (mutation, id, more = "") =>
      call(`mutation ($id: ID!) { ${mutation}(id: $id ${more}) { ... on Job { state } ${PROBLEM} } }`, {
        id,
      }),
    async ended(id) {
      await collect("subscription ($id: ID!) { jobProgress(jobId: $id) { state } }", { id });
      return job(id);
    },
    reaches: (id, expected) => eventually(() => job(id)).toMatchObject(expected),
    async log(id) {
      const { log } = await call(
        "query ($id: ID!) { job(id: $id) { log(first: 1000) { nodes { message } } } }",
        { id },
      );
      return log.nodes.map((line) => line.message).join("\n");
    },
  };
}

export function addInstance({ call }, input) {
  const query = `mutation ($input: AddInstanceInput!) { addInstance(input: $input) { ... on Instance { id name } ${PROBLEM} } }`;
  return call(query, {
    input: { credentials: { basic: { user: "admin", password: "simulator" } }, ...input },
  });
}

export function addArchive({ call }, input) {
  const query = `mutation ($input: AddArchiveInput!) { addArchive(input: $input) { ... on Archive { id name } ${PROBLEM} } }`;
  return call(query, { input });
}

export const START = `mutation ($input: StartMirrorJobInput!) {
  startMirrorJob(input: $input) { ... on JobStart { outcome job { id } } ${PROBLEM} }
}`;

/** A simulated instance, an archive, and a runtime with a worker and connections to both. */
export async function setUp(source, { conditions, archive = "postgres", worker = {}, ...options } = {}) {
  const instance = source instanceof Instance ? source : instanceOf(source);
  const simulator = await simulate(instance, conditions);
  const archiveUrl = archive ? await freshDatabase(archive) : undefined;
  const firn = await openFirn(options);
  const instanceId = (await addInstance(firn, { url: simulator.url, nodeUrls: simulator.nodeUrls })).id;
  const archiveId = archiveUrl && (await addArchive(firn, { url: archiveUrl })).id;
  const tryStart = (tables, input = {}) =>
    firn.call(START, { input: { instanceId, archiveId, tables, ...input } });
  return {
    ...firn,
    ...jobsOf(firn),
    instance,
    simulator,
    archiveUrl,
    instanceId,
    archiveId,
    worker: worker && (await firn.runtime.startWorker(worker)),
    tryStart,
    start: async (tables, settings = {}) => (await tryStart(tables, { settings })).job.id,
    setBudget: (limits) =>
      firn.call(`mutation ($id: ID!) { setRequestBudget(instanceId: $id, ${limits}) { ${PROBLEM} } }`, {
        id: instanceId,
      }),
    async expectEqual(...tables) {
      const { rows, differences } = await compareArchive(archiveUrl, instance, tables);
      expect(differences).toEqual([]);
      expect(rows).toBeGreaterThan(0);
    },
  };
}
