import { buffer } from "node:stream/consumers";
import { Problem } from "../../problem.ts";
import { mapAll } from "../../side-by-side.ts";
import { withDeadline } from "../../waiting.ts";
import type { InstanceRecords } from "../instance/records.ts";
import type { Delivery, FileInfo, News } from "../messages.ts";

const MAX_FILES = 32;
const MAX_FILE_BYTES = 32_000;
/** The changes wait no longer than this for their files. */
const PATIENCE_MS = 1500;

/** Fetches small new files to go with the deltas of one reading, which spares the consumers asking for them. */
export class Enclosures {
  /** By file id. Null for one that has failed, or has taken too long. */
  private readonly contents = new Map<string, string | null>();
  private readonly startedAt = performance.now();

  constructor(private readonly records: InstanceRecords) {}

  /** Those that it leaves out are asked for like any other. */
  async deliveriesFor(news: readonly News[], sentFileIds: (sysId: string) => string[]): Promise<Delivery[]> {
    const wanted = news
      .flatMap((item) =>
        item.kind === "STATE"
          ? item.files.map((file) => ({ family: item.family, sysId: item.sysId, file }))
          : [],
      )
      .filter(({ file }) => Number(file.size_bytes) <= MAX_FILE_BYTES)
      .filter(({ sysId, file }) => !sentFileIds(sysId).includes(file.sys_id))
      .slice(0, MAX_FILES);
    const lacking = wanted.filter(({ file }) => !this.contents.has(file.sys_id));
    const leftMs = this.startedAt + PATIENCE_MS - performance.now();
    if (leftMs > 0) {
      await withDeadline(leftMs, this.records.context.signal, (signal) =>
        mapAll(lacking, async ({ file }) =>
          this.contents.set(file.sys_id, await this.download(file, signal)),
        ),
      );
    }
    return wanted.flatMap(({ family, sysId, file: { sys_id: fileId } }) => {
      const base64 = this.contents.get(fileId);
      return typeof base64 === "string" ? { family, sysId, fileId, transfer: { base64 } } : [];
    });
  }

  private async download(file: FileInfo, signal: AbortSignal): Promise<string | null> {
    try {
      return (await this.records.download(file, buffer, signal)).toString("base64");
    } catch (error) {
      this.records.context.signal.throwIfAborted();
      if (signal.aborted || error instanceof Problem) return null;
      throw error;
    }
  }
}
