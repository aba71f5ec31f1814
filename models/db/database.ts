import type { ClientSession, Db, Document, Timestamp } from 'mongodb';
import { type Connection, Mongoose } from 'mongoose';
import pLimit from 'p-limit';
import type { z } from 'zod';
import { mongooseSchemaOf } from './mongoose-schema.ts';
import { driverQueries, mongooseQueries, type Queries } from './queries.ts';
import type { Collection } from './schemas/collection.ts';
import { schemas } from './schemas/index.ts';
import { type Source, Table } from './table.ts';
import { writeToAll, writeToOne } from './writes.ts';

type Schemas = typeof schemas;
export type Tables = { [Name in keyof Schemas]: Table<z.output<Schemas[Name]['entity']>> };

/** A point in the database's history. Later commits have larger ones. */
export type ClusterTime = bigint;

export function toClusterTime(timestamp: Timestamp): ClusterTime {
  return timestamp.toBigInt();
}

const DECLARED: [name: string, declared: Collection<object>][] = Object.entries(schemas);

const SERVER_SELECTION_MS = 5000;
const TRANSACTION_RETRY_MS = 30_000;
/** More concurrent transactions add no throughput, and each holds memory until it ends. */
const TRANSACTIONS_AT_ONCE = 16;
/** Each takes a connection of its own, which costs more to open than the command does to run. */
const COLLECTIONS_AT_ONCE = 6;
const WIRE_VERSION_OF_8 = 25;
const NAMESPACE_EXISTS = 48;

export class Database {
  readonly tables: Tables;
  readonly #connection: Connection;
  readonly #sources: [name: string, source: Source<object>][];
  readonly #hasClientBulkWrite: boolean;
  readonly #limitConcurrency = pLimit(TRANSACTIONS_AT_ONCE);

  private constructor(connection: Connection, wireVersion: number) {
    this.#hasClientBulkWrite = wireVersion >= WIRE_VERSION_OF_8;
    this.#connection = connection;
    this.#sources = DECLARED.map(([name, declared]) => [name, this.#sourceOf(name, declared)]);
    this.tables = this.#tablesIn(undefined);
  }

  static async connect(url: string): Promise<Database> {
    const namesDatabase = /^[^/]+\/\/[^/]+\/[^?]/.test(url);
    const connection = new Mongoose().createConnection(url, {
      ...(namesDatabase ? {} : { dbName: 'waggle' }),
      serverSelectionTimeoutMS: SERVER_SELECTION_MS,
      // A write is acknowledged only once it is on disk on most members.
      writeConcern: { w: 'majority', journal: true },
      ignoreUndefined: true,
    });
    await connection.asPromise();
    const hello = await connection.getClient().db().admin().command({ hello: 1 });
    return new Database(connection, hello.maxWireVersion);
  }

  /** Whether a transaction of this process is under way. */
  get isWriting(): boolean {
    return this.#limitConcurrency.activeCount > 0;
  }

  /** The driver's own handle, for migrations and the change stream. */
  get native(): Db {
    return this.#connection.getClient().db(this.#connection.name);
  }

  #sourceOf(name: string, declared: Collection<object>): Source<object> {
    const rows = this.native.collection(name);
    const build = (): Queries => {
      const schema = mongooseSchemaOf(declared);
      if (declared.isHot) return driverQueries(rows, schema);
      return mongooseQueries(this.#connection.model<Document>(name, schema, name));
    };
    // Built at first use, since compiling every model would slow each start.
    let queries: Queries | undefined;
    return { rows, derived: declared.derived, queries: () => (queries ??= build()) };
  }

  #tablesIn(session: ClientSession | undefined): Tables {
    const entries = this.#sources.map(([name, source]) => [name, new Table(source, session)]);
    return Object.fromEntries(entries) as Tables;
  }

  /** Runs `body` in a transaction, and retries it after a write conflict. */
  transaction<Result>(body: (tables: Tables) => Promise<Result>): Promise<Result> {
    return this.#limitConcurrency(() => this.#transact(body));
  }

  #transact<Result>(body: (tables: Tables) => Promise<Result>): Promise<Result> {
    const deadline = Date.now() + TRANSACTION_RETRY_MS;
    const contended = new Set<unknown>();
    return this.#connection.getClient().withSession((session) =>
      session.withTransaction(
        async () => {
          if (Date.now() > deadline) throw new Error('A transaction kept colliding with others.');
          const tables = this.#tablesIn(session);
          // Whoever writes a row first wins. So a steady flow of comments would beat a longer
          // transaction for ever, if that did not begin with the reviews that it has collided on.
          await tables.reviews.claim([...contended]);
          try {
            const result = await body(tables);
            await this.#sendDeferred(session, tables);
            return result;
          } finally {
            for (const id of tables.reviews.replaced) contended.add(id);
          }
        },
        { readConcern: { level: 'snapshot' } },
      ),
    );
  }

  async #sendDeferred(session: ClientSession, tables: Tables): Promise<void> {
    const all = Object.values(tables).flatMap((table) => table.takeDeferred() ?? []);
    if (all.length > 1 && this.#hasClientBulkWrite) {
      await writeToAll(this.#connection.getClient(), session, all);
    } else for (const writes of all) await writeToOne(session, writes);
  }

  /** Runs reads against one snapshot, and returns that snapshot's cluster time too. */
  snapshot<Result>(
    read: (tables: Tables, time: ClusterTime) => Promise<Result>,
  ): Promise<{ result: Result; time: ClusterTime }> {
    return this.#connection.getClient().withSession({ snapshot: true }, async (session) => {
      // The first read fixes the session's time, and only a raw reply reveals it.
      const first = await this.native.command(
        { find: 'installation', limit: 1, singleBatch: true, readConcern: { level: 'snapshot' } },
        { session },
      );
      const time = toClusterTime(first.cursor.atClusterTime);
      return { result: await read(this.#tablesIn(session), time), time };
    });
  }

  /** Creates the collections and indexes that are missing. */
  async createIndexes(): Promise<void> {
    await pLimit(COLLECTIONS_AT_ONCE).map(DECLARED, async ([name, declared]) => {
      const indexes = declared.indexes.map(([key, options]) => ({ ...options, key }));
      // One command makes a collection and all its indexes, and does nothing if they are there.
      if (indexes.length > 0) await this.native.collection(name).createIndexes(indexes);
      else await this.#create(name);
    });
  }

  async #create(name: string): Promise<void> {
    await this.native.createCollection(name).catch((error: { code?: number }) => {
      if (error.code !== NAMESPACE_EXISTS) throw error;
    });
  }

  async isReplicaSet(): Promise<boolean> {
    const hello = await this.native.admin().command({ hello: 1 });
    return Boolean(hello.setName) || hello.msg === 'isdbgrid';
  }

  close(): Promise<void> {
    return this.#connection.close();
  }
}
