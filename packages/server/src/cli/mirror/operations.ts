import { PROBLEM } from "../api/api.ts";
import type { Explained } from "../failure.ts";

const PAGE_INFO = "pageInfo { hasNextPage endCursor }";

export interface Job {
  id: string;
  state: "PENDING" | "RUNNING" | "PAUSED" | "COMPLETE" | "COMPLETE_WITH_WARNINGS" | "FAILED" | "CANCELLED";
  rowsCopied: number;
  rowsCounted: number;
  rowsPerSecond: number | null;
  etaSeconds: number | null;
  tablesTotal: number;
  tablesFinished: number;
  tablesFailed: number;
  tablesUncounted: number;
  tablesWithWarnings: number;
  problem: Explained | null;
}

const JOB_FIELDS = `id state rowsCopied rowsCounted rowsPerSecond etaSeconds
  tablesTotal tablesFinished tablesFailed tablesUncounted tablesWithWarnings problem { code message remedy }`;

export interface JobTable {
  name: string;
  phase: string;
  rowsCopied: number;
  rowsCounted: number | null;
  rowsUnreadable: number;
  rowsFailed: number;
  rowsUnexplained: number;
  rowsChurned: number;
  verbatimValueCount: number;
  unreadableFields: string[];
  lastError: string | null;
}

const TABLE_FIELDS = `name phase outcome rowsCounted rowsCopied rowsUnreadable rowsFailed rowsUnexplained
  rowsChurned verbatimValueCount unreadableFields lastError`;

export interface JobStart {
  outcome: "CREATED" | "RESUMED" | "RESTARTED" | "FOLLOWED" | "REPEATED";
  job: {
    id: string;
    logLength: number;
    embeddedArchiveDirectory: string | null;
    instance: { url: string };
    archive: { displayUrl: string } | null;
  };
}

const PLACES = "instance { id url } archive { id displayUrl } embeddedArchiveDirectory";

export const OPERATIONS = {
  permissions: "{ viewer { permissions } }",
  instances: `query ($after: String) { instances(after: $after) { nodes { id url createdAt } ${PAGE_INFO} } }`,
  archives: `query ($after: String) { archives(after: $after) { nodes { id displayUrl } ${PAGE_INFO} } }`,
  ensureInstance: `mutation ($input: EnsureInstanceInput!) {
    ensureInstance(input: $input) { ... on Instance { id } ${PROBLEM} }
  }`,
  ensureArchive: `mutation ($url: String!) {
    ensureArchive(input: { url: $url }) { ... on Archive { id } ${PROBLEM} }
  }`,
  testInstance: `mutation ($id: ID!) { testInstance(id: $id) { ${PROBLEM} } }`,
  testArchive: `mutation ($id: ID!) { testArchive(id: $id) { ${PROBLEM} } }`,
  setBudget: `mutation ($id: ID!, $concurrent: Int, $hourly: Int) {
    setRequestBudget(instanceId: $id, maxConcurrentRequests: $concurrent, maxRequestsPerHour: $hourly) { ${PROBLEM} }
  }`,
  start: `mutation ($input: StartMirrorJobInput!) {
    startMirrorJob(input: $input) { ... on JobStart { outcome job { id logLength ${PLACES} } } ${PROBLEM} }
  }`,
  pause: `mutation ($id: ID!) { pauseJob(id: $id) { ${PROBLEM} } }`,
  job: `query ($id: ID!) {
    job(id: $id) { ${JOB_FIELDS} ${PLACES} selectedTables startedAt finishedAt settings { name value } }
  }`,
  tables: `query ($id: ID!, $after: String) {
    job(id: $id) { tables(after: $after) { nodes { ${TABLE_FIELDS} } ${PAGE_INFO} } }
  }`,
  jobProgress: `subscription ($id: ID!) { jobProgress(jobId: $id) { ${JOB_FIELDS} } }`,
  tableProgress: `subscription ($id: ID!) { tableProgress(jobId: $id) { ${TABLE_FIELDS} } }`,
  jobLog: `subscription ($id: ID!, $after: Int!) {
    jobLog(jobId: $id, after: $after) { number time: at level phase message table shard node }
  }`,
};
