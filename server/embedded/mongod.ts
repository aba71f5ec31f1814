import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, open, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MongoClient, MongoServerError } from 'mongodb';
import { Unavailable } from '../core/errors.ts';
import { isListening, type SocketFolder } from './folder-lock.ts';

/**
 * MongoDB listens only on this socket, in a folder that only its owner can enter. The path is
 * relative, so the replica set's member name stays valid when the data folder moves.
 */
const SOCKET = './mongod.sock';
const POLL_MS = 25;
const TIMEOUT_MS = 120_000;
const NOT_YET_INITIALIZED = 94;

const ARGUMENTS = [
  ['--dbpath', 'files'],
  ['--bind_ip', SOCKET],
  ['--nounixsocket'],
  ['--replSet', 'waggle'],
  ['--oplogSize', '512'],
  ['--quiet'],
  // A killed process's open transaction blocks what it wrote for this long.
  ['--setParameter', 'transactionLifetimeLimitSeconds=10'],
  // With one member, a shutdown need not wait for another to take over.
  ['--setParameter', 'shutdownTimeoutMillisForSignaledShutdown=0'],
  ['--setParameter', 'diagnosticDataCollectionEnabled=false'],
].flat();

/** Stops its command when standard input closes, which happens however Waggle ends. */
const SUPERVISOR = `
exec 3<&0
"$@" </dev/null &
child=$!
{ read -r _ <&3; kill "$child"; } &
watcher=$!
wait "$child"
kill "$watcher" 2>/dev/null
`;

export function mongodUrl(sockets: SocketFolder): string {
  const socket = encodeURIComponent(join(sockets.path, SOCKET));
  return `mongodb://${socket}/waggle?directConnection=true`;
}

async function becomePrimary(url: string): Promise<void> {
  const client = await new MongoClient(url).connect();
  const admin = client.db('admin');
  try {
    const deadline = Date.now() + TIMEOUT_MS;
    while (!(await admin.command({ hello: 1 })).isWritablePrimary) {
      if (Date.now() > deadline) throw new Unavailable('MongoDB started but takes no writes.');
      await admin.command({ replSetGetStatus: 1 }).catch(async (error: unknown) => {
        if (!(error instanceof MongoServerError) || error.code !== NOT_YET_INITIALIZED) return;
        const replSetInitiate = { _id: 'waggle', members: [{ _id: 0, host: SOCKET }] };
        // MongoDB refuses this while it loads a stored configuration. The next poll finds that one.
        await admin.command({ replSetInitiate }).catch(() => undefined);
      });
      await sleep(POLL_MS);
    }
  } finally {
    await client.close();
  }
}

/**
 * Stops a `mongod` that an earlier server left. It exits by itself unless its supervisor was
 * killed.
 */
async function stopLeftover(sockets: SocketFolder): Promise<void> {
  const socket = join(sockets.path, SOCKET);
  if (!(await isListening(socket))) return;

  const client = new MongoClient(mongodUrl(sockets), { serverSelectionTimeoutMS: 500 });
  const shutdown = { shutdown: 1, force: true, timeoutSecs: 0 };
  // A shutdown that works ends the connection, so it never gets an answer.
  await client
    .db('admin')
    .command(shutdown)
    .catch(() => undefined);
  await client.close();
  while (await isListening(socket)) await sleep(POLL_MS);
}

async function launch(program: string, folder: string, logFile: string): Promise<ChildProcess> {
  // The previous log is kept, since it may say why MongoDB had to be restarted.
  await rename(logFile, `${logFile}.1`).catch(() => undefined);
  const log = await open(logFile, 'w');
  // Detached, so that Ctrl+C reaches Waggle alone and Waggle can finish its writes first.
  const supervisor = spawn('/bin/sh', ['-c', SUPERVISOR, 'waggle-mongod', program, ...ARGUMENTS], {
    cwd: folder,
    stdio: ['pipe', log.fd, log.fd],
    detached: true,
  });
  await log.close();
  return supervisor;
}

function isRunning(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null;
}

export interface Mongod {
  isRunning(): boolean;
  stop(): Promise<void>;
}

/** Starts a one-member replica set in a folder that the caller has locked. */
export async function startMongod(
  program: string,
  folder: string,
  sockets: SocketFolder,
): Promise<Mongod> {
  const logFile = join(folder, 'mongod.log');
  await mkdir(join(folder, 'files'), { recursive: true });
  await stopLeftover(sockets);

  const deadline = Date.now() + TIMEOUT_MS;
  let supervisor = await launch(program, folder, logFile);
  while (!(await isListening(join(sockets.path, SOCKET)))) {
    await sleep(POLL_MS);
    if (isRunning(supervisor)) continue;
    // An earlier `mongod` releases its files a little later than its socket.
    const filesInUse = (await readFile(logFile, 'utf8')).includes('DBPathInUse');
    if (!filesInUse || Date.now() > deadline) {
      throw new Unavailable(`MongoDB did not start: the reason is in ${logFile}.`);
    }
    supervisor = await launch(program, folder, logFile);
  }

  async function stop(): Promise<void> {
    supervisor.stdin?.end();
    if (isRunning(supervisor)) await once(supervisor, 'exit');
  }

  await becomePrimary(mongodUrl(sockets)).catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return { isRunning: () => isRunning(supervisor), stop };
}
