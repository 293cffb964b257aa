import { createHash, randomUUID } from "node:crypto";
import { type Lane, Problem, type Transfer, type Transfers } from "@firn/engine";
import type { Transaction } from "../../state/sql.ts";
import { CHUNK_BYTES, type Framing, packChunk } from "./outbox.ts";

export type Chunk = Extract<Framing, { type: "chunk" }>;

/** Files and large messages, in pieces: on their way out, and as they have arrived. */
export class Chunks implements Transfers {
  constructor(
    private readonly db: Transaction,
    private readonly channelId: string,
    private readonly queue: (lane: Lane, content: Buffer) => Promise<void>,
  ) {}

  async send(lane: Lane, bytes: AsyncIterable<Buffer>): Promise<Transfer> {
    const [id, hash] = [randomUUID(), createHash("sha256")];
    let chunks = 0;
    let held = Buffer.alloc(0);
    const sendWhile = async (leastBytes: number) => {
      for (; held.length >= leastBytes; held = held.subarray(CHUNK_BYTES))
        await this.queue(lane, await packChunk(id, chunks++, held.subarray(0, CHUNK_BYTES)));
    };
    for await (const piece of bytes) {
      hash.update(piece);
      held = Buffer.concat([held, piece]);
      await sendWhile(CHUNK_BYTES);
    }
    await sendWhile(1);
    return { id, chunks, sha256: hash.digest("hex") };
  }

  async store(chunks: readonly Chunk[]): Promise<void> {
    const data = chunks.map(({ transferId, position, base64 }) => ({
      channelId: this.channelId,
      transferId,
      position,
      content: new Uint8Array(Buffer.from(base64, "base64")),
    }));
    if (data.length > 0) await this.db.chunk.createMany({ data, skipDuplicates: true });
  }

  async has(transfer: Transfer): Promise<boolean> {
    if ("base64" in transfer) return true;
    const { id, chunks } = transfer;
    return (await this.db.chunk.count({ where: { channelId: this.channelId, transferId: id } })) === chunks;
  }

  /** The last piece is held back until all have matched, so that no upload ends with the wrong bytes. */
  async *read(transfer: Transfer): AsyncGenerator<Buffer> {
    if ("base64" in transfer) return yield Buffer.from(transfer.base64, "base64");
    const { id, chunks, sha256 } = transfer;
    const hash = createHash("sha256");
    for (let position = 0; position < chunks; position++) {
      const chunk = await this.db.chunk.findFirst({
        where: { channelId: this.channelId, transferId: id, position },
      });
      if (chunk) hash.update(chunk.content);
      if (!chunk || (position === chunks - 1 && hash.digest("hex") !== sha256))
        throw new Problem(
          "INTERNAL",
          "Chunks that had arrived are damaged in the job state.",
          "Restart the consumer set.",
        );
      yield Buffer.from(chunk.content);
    }
  }

  async discard(transfers: readonly Transfer[]): Promise<void> {
    const ids = transfers.flatMap((transfer) => ("id" in transfer ? transfer.id : []));
    if (ids.length > 0)
      await this.db.chunk.deleteMany({ where: { channelId: this.channelId, transferId: { in: ids } } });
  }
}
