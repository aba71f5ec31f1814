import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Document, MongoClient, type Timestamp } from 'mongodb';
import type { Lifetime } from '../../server/core/lifetime.ts';
import { defaultSearch, findMongod } from '../../server/embedded/find-mongod.ts';
import { freePort, until } from '../harness/processes.ts';
import { Program } from './program.ts';

const NAME = 'chaos';
const MEMBERS = 3;
const HISTORY_MB = 16;
/** MongoDB trims its history in tenths, and looks only when a further one has been written. */
const TOP_UP_MB = 2;
const TOP_UP_PAUSE_MS = 500;

const OPTIONS = [
  ['--replSet', NAME],
  ['--bind_ip', '127.0.0.1'],
  ['--nounixsocket'],
  ['--quiet'],
  ['--wiredTigerCacheSizeGB', '0.25'],
  // A short history, so that a reader can fall off its end.
  ['--oplogSize', String(HISTORY_MB)],
  // History is trimmed only up to the latest periodic checkpoint, which `fsync` does not move.
  ['--syncdelay', '3'],
  ['--setParameter', 'transactionLifetimeLimitSeconds=10'],
  ['--setParameter', 'diagnosticDataCollectionEnabled=false'],
  ['--setParameter', 'enableTestCommands=1'],
].flat();

export interface Member {
  host: string;
  program: Program;
  client: MongoClient;
}

export function ask({ client }: Member, command: Document): Promise<Document> {
  return client.db('admin').command(command);
}

async function oldestEntry({ client }: Member): Promise<Timestamp | undefined> {
  return (await client.db('local').collection('oplog.rs').findOne())?.ts;
}

export class ReplicaSet {
  readonly members: Member[] = [];

  static async start(
    lifetime: Lifetime,
    folder: string,
    onUnplannedExit: (problem: string) => void,
  ): Promise<ReplicaSet> {
    const mongod = await findMongod(await defaultSearch(process.env.WAGGLE_MONGOD, console.log));
    const set = new ReplicaSet();
    for (let index = 0; index < MEMBERS; index += 1) {
      const name = `mongod-${index}`;
      const [files, port] = [join(folder, name), await freePort()];
      await mkdir(files);
      const program = new Program({
        name,
        command: [mongod, '--dbpath', files, '--port', String(port), ...OPTIONS],
        logFile: `${files}.log`,
        onUnplannedExit,
      });
      lifetime.keep(program, () => program.stop('SIGKILL')).start();
      const host = `127.0.0.1:${port}`;
      const client = new MongoClient(`mongodb://${host}`, { directConnection: true });
      set.members.push({ host, program, client: lifetime.keep(client, () => client.close()) });
    }
    await set.#initiate();
    return set;
  }

  get url(): string {
    return `mongodb://${this.members.map(({ host }) => host).join()}/waggle?replicaSet=${NAME}`;
  }

  async #initiate(): Promise<void> {
    await Promise.all(this.members.map((member) => ask(member, { ping: 1 })));
    const replSetInitiate = {
      _id: NAME,
      members: this.members.map(({ host }, _id) => ({ _id, host })),
      settings: { electionTimeoutMillis: 2000, heartbeatIntervalMillis: 500 },
    };
    for (const first of this.members.slice(0, 1)) await ask(first, { replSetInitiate });
    await this.primary();
  }

  /** Waits until one member leads and all others follow. */
  async primary(): Promise<Member> {
    let leader: Member | undefined;
    await until('the replica set is whole', async () => {
      const roles = await Promise.all(
        this.members.map((member) => ask(member, { hello: 1 }).catch(() => null)),
      );
      leader = this.members.find((_, index) => roles[index]?.isWritablePrimary);
      return !!leader && roles.filter((role) => role?.secondary).length === MEMBERS - 1;
    });
    return leader ?? this.primary();
  }

  /** Writes until nothing is left of the history up to now. */
  async overwriteHistory(): Promise<void> {
    const primary = await this.primary();
    const now: Timestamp = (await ask(primary, { ping: 1 })).operationTime;
    const filler = primary.client
      .db('filler')
      .collection('filler', { writeConcern: { w: MEMBERS } });
    async function fill(megabytes: number): Promise<void> {
      for (let megabyte = 0; megabyte < megabytes; megabyte += 1) {
        await filler.insertOne({ bytes: Buffer.alloc(1024 * 1024) });
      }
    }

    await fill(HISTORY_MB);
    await until('the history is overwritten', async () => {
      await fill(TOP_UP_MB);
      await sleep(TOP_UP_PAUSE_MS);
      return (await oldestEntry(primary))?.greaterThan(now) === true;
    });
    await filler.drop();
  }
}
