import { type DatabaseLocation, openDatabase } from "@firn/dialects";
import { Archive } from "@firn/engine";
import type { DataDirectory } from "../data-directory.ts";
import type { Logger } from "../logger.ts";
import { notFound, ServerProblem } from "../problem.ts";
import type { Job, Prisma, Archive as SavedArchive } from "../state/models.ts";
import type { State } from "../state/state.ts";
import { SharedPool } from "./shared-pool.ts";

const IDLE_MS = 60_000;

export const WITH_CONNECTIONS = { instance: true, archive: true } as const;
export type ConnectedJob = Prisma.JobGetPayload<{ include: typeof WITH_CONNECTIONS }>;

interface OpenArchive {
  archive: Archive;
  close(): Promise<void>;
}

async function open(location: DatabaseLocation): Promise<OpenArchive> {
  const database = await openDatabase(location);
  try {
    return { archive: await Archive.open(database), close: () => database.close() };
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** This process's connections to archives, which its worker and its API share. */
export class OpenArchives {
  readonly #pool: SharedPool<OpenArchive>;

  constructor(
    private readonly state: State,
    private readonly directory: DataDirectory,
    logger: Logger,
  ) {
    this.#pool = new SharedPool(IDLE_MS, (error) => logger.warn({ err: error }, "An archive did not close."));
  }

  async use<T>(job: ConnectedJob, work: (archive: Archive) => Promise<T>): Promise<T> {
    if (job.archive) return this.useSaved(job.archive, work);
    const directory = await this.embeddedDirectoryOf(job, job.instance.url);
    if (directory && (await this.directory.tryToOwn(this.state.installationId)))
      return this.#use({ directory }, work);
    throw new ServerProblem(
      "ARCHIVE_UNREACHABLE",
      "This job's embedded archive belongs to another process.",
      "Ask the process that owns its data directory, or mirror into a database server.",
    );
  }

  async useSaved<T>({ id, sealed }: SavedArchive, work: (archive: Archive) => Promise<T>): Promise<T> {
    if (sealed === null) throw notFound("archive", id);
    return this.#use({ url: this.state.vault.open<string>(sealed) }, work);
  }

  /** Null when the job has a database server, or its embedded archive is in another data directory. */
  async embeddedDirectoryOf(job: Job, instanceUrl?: string): Promise<string | null> {
    if (job.dataDirectoryId !== this.directory.id.read()) return null;
    const where = { id: job.instanceId };
    return this.directory.archivePath(
      instanceUrl ?? (await this.state.db.instance.findUniqueOrThrow({ where })).url,
    );
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  #use<T>(location: DatabaseLocation, work: (archive: Archive) => Promise<T>): Promise<T> {
    return this.#pool.use(
      JSON.stringify(location),
      () => open(location),
      ({ archive }) => work(archive),
    );
  }
}
