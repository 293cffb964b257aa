import type { ServerResponse } from "node:http";
import { promisify } from "node:util";
import { constants, gzip } from "node:zlib";
import { returnBytes } from "../api/page-memory.ts";
import type { Reply } from "../api/replies.ts";
import type { Conditions } from "../conditions.ts";
import type { Fault } from "./faults.ts";
import { sendFile } from "./send-file.ts";

const compress = promisify(gzip);

export function resetConnection({ socket }: ServerResponse): void {
  // A TLS socket cannot send a bare reset.
  if (socket && "encrypted" in socket) socket.destroy();
  else if (socket && !socket.destroyed) socket.resetAndDestroy();
}

/** Sends the reply in chunked encoding, as an instance does. */
export async function send(
  response: ServerResponse,
  reply: Reply,
  conditions: Conditions,
  fault?: Fault,
): Promise<void> {
  const mayCompress = conditions.gzip && (response.req.headers["accept-encoding"]?.includes("gzip") ?? false);
  if (reply.file) return sendFile(response, reply, reply.file, { conditions, fault, mayCompress });

  let body = typeof reply.body === "string" ? Buffer.from(reply.body) : reply.body;
  if (mayCompress && body.length > 0) {
    body = await compress(body, { level: constants.Z_BEST_SPEED });
    response.setHeader("Content-Encoding", "gzip");
  }
  response.writeHead(reply.status, reply.headers);
  if (fault?.fault === "resetMidBody")
    response.write(body.subarray(0, body.length >> 1), () => response.destroy());
  else response.end(body, () => returnBytes(body));
}
