import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, readdir, realpath, rename, rm, symlink, unlink } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** A socket's whole path may have about 100 bytes. */
const MAX_FOLDER_BYTES = 80;
const TRIES = 3;

export interface DirectoryLock {
  release(): Promise<void>;
}

const randomName = () => randomBytes(6).toString("hex");

async function listenAt(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(path), "listening");
  return server;
}

async function isAlive(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    return !["ECONNREFUSED", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "");
  } finally {
    socket.destroy();
  }
}

/** Not `rm`, which stats first: after a stat of a socket, Node 20 stops following symlinks to packages. */
async function removeSocket(path: string): Promise<void> {
  await unlink(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
}

/** Shows itself first and looks for others second, so of two contenders at least one sees the other. */
async function contend(folder: string, shortFolder: string): Promise<DirectoryLock | null> {
  const name = `${randomName()}.sock`;
  const server = await listenAt(join(shortFolder, `.${name}`));
  await rename(join(folder, `.${name}`), join(folder, name));
  const release = () => removeSocket(join(folder, name)).finally(() => server.close());

  for (const other of await readdir(folder)) {
    if (other === name || other.startsWith(".")) continue;
    if (await isAlive(join(shortFolder, other))) return release().then(() => null);
    await removeSocket(join(folder, other));
  }
  return { release };
}

async function lockBySocket(directory: string): Promise<DirectoryLock | null> {
  const folder = join(directory, "lock");
  await mkdir(folder, { recursive: true });
  const link =
    Buffer.byteLength(folder) > MAX_FOLDER_BYTES ? join(tmpdir(), `firn-${randomName()}`) : undefined;
  if (link) await symlink(folder, link);
  try {
    for (let tries = 1; ; tries++) {
      const lock = await contend(folder, link ?? folder);
      if (lock || tries === TRIES) return lock;
      // Two contenders may both have given way.
      await sleep(Math.random() * 30);
    }
  } finally {
    if (link) await rm(link);
  }
}

async function lockByPipe(directory: string): Promise<DirectoryLock | null> {
  const hash = createHash("sha256")
    .update((await realpath(directory)).toLowerCase())
    .digest("hex");
  try {
    const server = await listenAt(`\\\\.\\pipe\\firn-${hash}`);
    return { release: async () => void server.close() };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return null;
    throw error;
  }
}

/** Null while a live process holds the lock. It is a listening socket, so it ends with its process. */
export function lockDirectory(directory: string): Promise<DirectoryLock | null> {
  return process.platform === "win32" ? lockByPipe(directory) : lockBySocket(directory);
}
