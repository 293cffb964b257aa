CREATE SCHEMA IF NOT EXISTS firn;

CREATE TYPE firn."Role" AS ENUM ('VIEWER', 'OPERATOR', 'ADMIN');
CREATE TYPE firn."TokenKind" AS ENUM ('API', 'SESSION', 'SETUP');
CREATE TYPE firn."JobKind" AS ENUM ('MIRROR');
CREATE TYPE firn."JobState" AS ENUM (
  'PENDING', 'RUNNING', 'PAUSED', 'CANCELLED', 'FAILED', 'COMPLETE', 'COMPLETE_WITH_WARNINGS'
);
CREATE TYPE firn."TablePhase" AS ENUM (
  'PENDING', 'PREPARING', 'COPYING', 'VERIFYING', 'COMPLETE', 'COMPLETE_WITH_WARNINGS', 'FAILED'
);
CREATE TYPE firn."ShardPhase" AS ENUM (
  'PENDING', 'COPYING', 'RECHECKING', 'COMPLETE', 'FAILED', 'SUPERSEDED'
);
CREATE TYPE firn."Subject" AS ENUM ('JOB', 'TABLE', 'SHARD');
CREATE TYPE firn."WorkKind" AS ENUM ('PLAN', 'TABLE', 'SHARD');

CREATE TABLE firn."Installation" (
  "id" integer NOT NULL,
  "keyCheck" text NOT NULL,
  PRIMARY KEY ("id")
);

CREATE TABLE firn."User" (
  "id" text NOT NULL,
  "username" text NOT NULL,
  "passwordHash" text NOT NULL,
  "role" firn."Role" NOT NULL,
  "createdAt" timestamp(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "User_username_key" ON firn."User" ("username");

CREATE TABLE firn."Token" (
  "id" text NOT NULL,
  "kind" firn."TokenKind" NOT NULL,
  "name" text NOT NULL,
  "secretHash" text NOT NULL,
  "permissions" text[],
  "userId" text,
  "createdAt" timestamp(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "expiresAt" timestamp(3),
  PRIMARY KEY ("id"),
  FOREIGN KEY ("userId") REFERENCES firn."User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "Token_secretHash_key" ON firn."Token" ("secretHash");
CREATE INDEX "Token_userId_idx" ON firn."Token" ("userId");

CREATE TABLE firn."Budget" (
  "origin" text NOT NULL,
  "maxConcurrentRequests" integer NOT NULL DEFAULT 8,
  "maxRequestsPerHour" integer,
  "pausedUntil" timestamp(3),
  PRIMARY KEY ("origin")
);

CREATE TABLE firn."Instance" (
  "id" text NOT NULL,
  "name" text NOT NULL,
  "url" text NOT NULL,
  "nodeUrls" text[],
  "authMethod" text NOT NULL,
  "user" text,
  "clientId" text,
  "tokenUrl" text,
  "proxyUrl" text,
  "caPem" text,
  "sealed" text,
  "createdAt" timestamp(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY ("id"),
  FOREIGN KEY ("url") REFERENCES firn."Budget" ("origin") ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "Instance_name_key" ON firn."Instance" ("name");

CREATE TABLE firn."Archive" (
  "id" text NOT NULL,
  "name" text NOT NULL,
  "engine" text NOT NULL,
  "displayUrl" text NOT NULL,
  "identity" text NOT NULL,
  "sealed" text,
  "createdAt" timestamp(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "Archive_name_key" ON firn."Archive" ("name");

CREATE TABLE firn."Job" (
  "id" text NOT NULL,
  "kind" firn."JobKind" NOT NULL,
  "state" firn."JobState" NOT NULL,
  "restingState" firn."JobState",
  "instanceId" text NOT NULL,
  "archiveId" text,
  "dataDirectoryId" text,
  "selectedTables" text[],
  "excludedNodeUrls" text[],
  "settings" jsonb NOT NULL,
  "settingOverrides" jsonb NOT NULL,
  "isPlanned" boolean NOT NULL DEFAULT false,
  "restarts" integer NOT NULL DEFAULT 0,
  "errorCode" text,
  "errorMessage" text,
  "errorRemedy" text,
  "revision" integer NOT NULL DEFAULT 0,
  "logLength" integer NOT NULL DEFAULT 0,
  "tablesTotal" integer NOT NULL DEFAULT 0,
  "tablesFinished" integer NOT NULL DEFAULT 0,
  "tablesFailed" integer NOT NULL DEFAULT 0,
  "tablesWithWarnings" integer NOT NULL DEFAULT 0,
  "tablesUncounted" integer NOT NULL DEFAULT 0,
  "rowsCounted" bigint NOT NULL DEFAULT 0,
  "rowsCopied" bigint NOT NULL DEFAULT 0,
  "rowsRemaining" bigint NOT NULL DEFAULT 0,
  "rowsShort" bigint NOT NULL DEFAULT 0,
  "rowFailures" bigint NOT NULL DEFAULT 0,
  "verbatimValues" bigint NOT NULL DEFAULT 0,
  "rowsPerSecond" double precision,
  "rateRows" bigint NOT NULL DEFAULT 0,
  "rateAt" timestamp(3),
  "nextAttemptAt" timestamp(3),
  "createdBy" text NOT NULL,
  "createdAt" timestamp(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "queuedAt" timestamp(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "startedAt" timestamp(3),
  "finishedAt" timestamp(3),
  PRIMARY KEY ("id"),
  FOREIGN KEY ("instanceId") REFERENCES firn."Instance" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
  FOREIGN KEY ("archiveId") REFERENCES firn."Archive" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE INDEX "Job_state_idx" ON firn."Job" ("state");

CREATE TABLE firn."StartKey" (
  "key" text NOT NULL,
  "requestHash" text NOT NULL,
  "jobId" text NOT NULL,
  PRIMARY KEY ("key"),
  FOREIGN KEY ("jobId") REFERENCES firn."Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "StartKey_jobId_idx" ON firn."StartKey" ("jobId");

CREATE TABLE firn."JobTable" (
  "id" text NOT NULL,
  "jobId" text NOT NULL,
  "name" text NOT NULL,
  "label" text NOT NULL,
  "lineage" text[],
  "strategy" text NOT NULL,
  "passId" text NOT NULL,
  "position" integer NOT NULL,
  "isWaiting" boolean NOT NULL,
  "retry" jsonb,
  "phase" firn."TablePhase" NOT NULL,
  "outcome" text,
  "rowsCounted" bigint,
  "rowsCopied" bigint NOT NULL,
  "rowsUnreadable" bigint NOT NULL,
  "rowsFailed" bigint NOT NULL,
  "rowsUnexplained" bigint NOT NULL,
  "rowsChurned" bigint NOT NULL,
  "insertFailures" bigint NOT NULL,
  "retrieveFailures" bigint NOT NULL,
  "verbatimValues" bigint NOT NULL,
  "unreadableFields" text[],
  "lastError" text,
  "rowsPerSecond" double precision,
  "rateRows" bigint NOT NULL,
  "rateAt" timestamp(3),
  "startedAt" timestamp(3),
  "finishedAt" timestamp(3),
  "revision" integer NOT NULL,
  PRIMARY KEY ("id"),
  FOREIGN KEY ("jobId") REFERENCES firn."Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "JobTable_jobId_name_key" ON firn."JobTable" ("jobId", "name");
CREATE INDEX "JobTable_jobId_isWaiting_position_idx" ON firn."JobTable" ("jobId", "isWaiting", "position");

CREATE TABLE firn."Shard" (
  "id" text NOT NULL,
  "jobId" text NOT NULL,
  "tableId" text NOT NULL,
  "tableName" text NOT NULL,
  "number" integer NOT NULL,
  "className" text NOT NULL,
  "lowerBound" text,
  "upperBound" text,
  "backfillFields" text[],
  "phase" firn."ShardPhase" NOT NULL,
  "cursor" text,
  "node" text,
  "workerId" text,
  "rowsCounted" bigint,
  "rowsCopied" bigint NOT NULL,
  "lastError" text,
  "rowsPerSecond" double precision,
  "rateRows" bigint NOT NULL,
  "rateAt" timestamp(3),
  "revision" integer NOT NULL,
  PRIMARY KEY ("id"),
  FOREIGN KEY ("jobId") REFERENCES firn."Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  FOREIGN KEY ("tableId") REFERENCES firn."JobTable" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "Shard_tableId_number_key" ON firn."Shard" ("tableId", "number");
CREATE INDEX "Shard_jobId_revision_idx" ON firn."Shard" ("jobId", "revision");

CREATE TABLE firn."Transition" (
  "jobId" text NOT NULL,
  "revision" integer NOT NULL,
  "position" integer NOT NULL,
  "subject" firn."Subject" NOT NULL,
  "snapshot" text NOT NULL,
  "createdAt" timestamp(3) NOT NULL,
  PRIMARY KEY ("jobId", "revision", "position"),
  FOREIGN KEY ("jobId") REFERENCES firn."Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE firn."LogEntry" (
  "jobId" text NOT NULL,
  "number" integer NOT NULL,
  "at" timestamp(3) NOT NULL,
  "level" text NOT NULL,
  "phase" text NOT NULL,
  "message" text NOT NULL,
  "table" text,
  "shard" integer,
  "node" text,
  PRIMARY KEY ("jobId", "number"),
  FOREIGN KEY ("jobId") REFERENCES firn."Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE firn."WorkUnit" (
  "id" text NOT NULL,
  "jobId" text NOT NULL,
  "kind" firn."WorkKind" NOT NULL,
  "tableId" text,
  "shardNumber" integer,
  "notBefore" timestamp(3) NOT NULL,
  "interruptions" integer NOT NULL,
  "workerId" text,
  "fence" bigint,
  PRIMARY KEY ("id"),
  FOREIGN KEY ("jobId") REFERENCES firn."Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  FOREIGN KEY ("tableId") REFERENCES firn."JobTable" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "WorkUnit_jobId_idx" ON firn."WorkUnit" ("jobId");

CREATE TABLE firn."Worker" (
  "id" text NOT NULL,
  "host" text NOT NULL,
  "pid" integer NOT NULL,
  "maxRequests" integer NOT NULL,
  "onlyJobIds" text[],
  "dataDirectoryId" text,
  "startedAt" timestamp(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "leaseExpiresAt" timestamp(3) NOT NULL,
  PRIMARY KEY ("id")
);

CREATE TABLE firn."SlotLease" (
  "workerId" text NOT NULL,
  "jobId" text NOT NULL,
  "units" integer NOT NULL,
  "slots" integer NOT NULL,
  PRIMARY KEY ("workerId", "jobId"),
  FOREIGN KEY ("workerId") REFERENCES firn."Worker" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  FOREIGN KEY ("jobId") REFERENCES firn."Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
