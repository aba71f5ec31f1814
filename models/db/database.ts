import type { ClientSession, Collection, Db, IndexDescription, Timestamp } from 'mongodb';
import { type Connection, Mongoose } from 'mongoose';
import type { Derived } from './schemas/collection.ts';
import { schemas } from './schemas/index.ts';
import { type AnyModel, Table } from './table.ts';

type Schemas = typeof schemas;
export type Tables = { [Name in keyof Schemas]: Table<NonNullable<Schemas[Name]['row']>> };

/** A point in the database's history. Later commits have larger ones. */
export type ClusterTime = bigint;

export function toClusterTime(timestamp: Timestamp): ClusterTime {
  return timestamp.toBigInt();
}

const SERVER_SELECTION_MS = 5000;
const TRANSACTION_RETRY_MS = 30_000;

export class Database {
  readonly tables: Tables;
  readonly #connection: Connection;
  readonly #models: [name: string, model: AnyModel, rows: Collection, derived?: Derived<object>][];

  private constructor(connection: Connection) {
    this.#connection = connection;
    this.#models = Object.entries(schemas).map(([name, { schema, derived }]) => [
      name,
      connection.model<Record<string, unknown>>(name, schema.clone(), name),
      this.native.collection(name),
      derived,
    ]);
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
    return new Database(await connection.asPromise());
  }

  /** The driver's own handle, for migrations and the change stream. */
  get native(): Db {
    return this.#connection.getClient().db(this.#connection.name);
  }

  #tablesIn(session: ClientSession | undefined): Tables {
    const entries = this.#models.map(([name, model, rows, derived]) => [
      name,
      new Table(model, rows, session, derived),
    ]);
    return Object.fromEntries(entries) as Tables;
  }

  /** Runs `body` in a transaction, again if it collides with another. */
  transaction<Result>(body: (tables: Tables) => Promise<Result>): Promise<Result> {
    const deadline = Date.now() + TRANSACTION_RETRY_MS;
    return this.#connection.getClient().withSession((session) =>
      session.withTransaction(
        () => {
          if (Date.now() > deadline) throw new Error('A transaction kept colliding with others.');
          return body(this.#tablesIn(session));
        },
        { readConcern: { level: 'snapshot' } },
      ),
    );
  }

  /** Runs reads that all see the database at one time, and tells which time that was. */
  snapshot<Result>(
    read: (tables: Tables) => Promise<Result>,
  ): Promise<{ result: Result; time: ClusterTime }> {
    return this.#connection.getClient().withSession({ snapshot: true }, async (session) => {
      // The first read fixes the session's time, and only a raw reply reveals it.
      const first = await this.native.command(
        { find: 'installation', limit: 1, singleBatch: true, readConcern: { level: 'snapshot' } },
        { session },
      );
      const result = await read(this.#tablesIn(session));
      return { result, time: toClusterTime(first.cursor.atClusterTime) };
    });
  }

  /** Creates the collections and indexes that are missing. */
  async createIndexes(): Promise<void> {
    await Promise.all(
      this.#models.map(async ([, model, rows]) => {
        const indexes = model.schema.indexes().map(([key, options]) => ({ key, ...options }));
        // One command builds them all in one pass, and makes the collection too.
        if (indexes.length > 0) await rows.createIndexes(indexes as IndexDescription[]);
        else await model.createCollection();
      }),
    );
  }

  async isReplicaSet(): Promise<boolean> {
    const hello = await this.native.admin().command({ hello: 1 });
    return Boolean(hello.setName) || hello.msg === 'isdbgrid';
  }

  close(): Promise<void> {
    return this.#connection.close();
  }
}
