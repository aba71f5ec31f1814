import { once } from 'node:events';
import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasCode } from '../core/errors.ts';

/** The shortest limit among the systems, 104 bytes, less room for a socket's own name. */
const MAX_SOCKET_FOLDER_BYTES = 90;

export interface SocketFolder {
  path: string;
  remove(): Promise<void>;
}

/** A path to the folder that is short enough for the address of a Unix socket. */
export async function socketFolder(folder: string): Promise<SocketFolder> {
  if (Buffer.byteLength(folder) <= MAX_SOCKET_FOLDER_BYTES) {
    return { path: folder, remove: () => Promise.resolve() };
  }
  const holder = await mkdtemp(join(tmpdir(), 'waggle-'));
  await symlink(folder, join(holder, 'to'));
  return { path: join(holder, 'to'), remove: () => rm(holder, { recursive: true, force: true }) };
}

export async function isListening(socketPath: string): Promise<boolean> {
  const socket = connect(socketPath);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

export type Unlock = () => Promise<void>;

/**
 * Locks a folder by listening on a socket in it; null if another process does. Unlike a file with
 * a process id, such a lock ends with its holder, however that dies.
 */
export async function tryLock(folder: SocketFolder): Promise<Unlock | null> {
  const socketPath = join(folder.path, 'lock.sock');
  if (await isListening(socketPath)) return null;
  await rm(socketPath, { force: true });

  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(socketPath), 'listening');
  } catch (error) {
    if (hasCode(error, 'EADDRINUSE')) return null;
    throw error;
  }
  return async () => {
    await once(server.close(), 'close');
  };
}
