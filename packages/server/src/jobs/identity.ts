import type { JobKind, JobState, Prisma } from "../state/models.ts";

/** The form in which a selection is stored and compared. */
export function normalizeTables(names: readonly string[]): string[] {
  return [...new Set(names.map((name) => name.trim().toLowerCase()).filter(Boolean))].sort();
}

export interface JobFilter {
  kind?: JobKind | null;
  states?: JobState[] | null;
  instanceId?: string | null;
  archiveId?: string | null;
  selectedTables?: string[] | null;
}

export function jobsWhere(filter: JobFilter): Prisma.JobWhereInput {
  return {
    kind: filter.kind ?? undefined,
    state: { in: filter.states ?? undefined },
    instanceId: filter.instanceId ?? undefined,
    archiveId: filter.archiveId,
    selectedTables: filter.selectedTables ? { equals: normalizeTables(filter.selectedTables) } : undefined,
  };
}

/** Where a job writes. Several connections may lead to the same place. */
export interface Destination {
  instance: { url: string };
  archive: { identity: string } | null;
  dataDirectoryId: string | null;
}

export function sameDestination({ instance, archive, dataDirectoryId }: Destination): Prisma.JobWhereInput {
  const sameInstance = { instance: { url: instance.url } };
  return {
    ...sameInstance,
    ...(archive ? { archive: { identity: archive.identity } } : { dataDirectoryId }),
  };
}
