import DataLoader from 'dataloader';
import type { ClientSession, Collection, Document, Filter, UpdateFilter } from 'mongodb';
import type { Queries } from './queries.ts';
import { type Derived, IGNORE_CASE } from './schemas/collection.ts';
import { UnitOfWork } from './unit-of-work.ts';
import type { Writes } from './writes.ts';

type Loose = Record<string, unknown>;

/** The keys of the index that a query must use. */
export type Hint = Readonly<Record<string, 1 | -1>>;

export interface FindOptions<Row> {
  hint?: Hint;
  skip?: number;
  sort?: { [Field in keyof Row]?: 1 | -1 };
  limit?: number;
  ignoreCase?: boolean;
  maxTimeMS?: number;
}

interface UpdateOptions<Row> extends FindOptions<Row> {
  upsert?: boolean;
  /** Does not wait for the journal. The next write that does wait makes this one durable too. */
  unjournaled?: boolean;
}

export const UNJOURNALED = { writeConcern: { w: 1, journal: false } };

export function isDuplicateKey(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 11000;
}

/** For work that skips what is stored already: if a rival stores it meanwhile, a second run sees it. */
export function retryOnDuplicateKey<Result>(work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => {
    if (!isDuplicateKey(error)) throw error;
    return work();
  });
}

/** Whether a query ran past its `maxTimeMS`. */
export function isTimeout(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 50;
}

/** Whether a field must be in an empty list. Such a read is common, and needs no trip. */
function matchesNothing(filter: Document): boolean {
  return Object.values(filter).some((wanted) => wanted?.$in?.length === 0);
}

/** What all tables of one collection share. */
export interface Source<Row> {
  /** Whole rows are written here once they are validated, so that a transaction can batch them. */
  rows: Collection;
  queries(): Queries;
  derived?: Derived<Row>;
}

/**
 * A collection that takes and returns plain entities. It is bound to its session, so no query in a
 * transaction or a snapshot can forget to join it. Never mutate a row: two reads may return the
 * same object.
 */
export class Table<Row extends object> {
  readonly #queries: () => Queries;
  readonly #rows: Collection;
  readonly #session: ClientSession | undefined;
  readonly #derived: Derived<Row> | undefined;
  #startedUnitOfWork: UnitOfWork | undefined;
  #lookups: DataLoader<number, Row | null> | undefined;
  /** The ids of the rows that were replaced through this handle. */
  readonly replaced = new Set<unknown>();
  #hasInserted = false;
  #hasRewritten = false;

  constructor({ rows, queries, derived }: Source<Row>, session?: ClientSession) {
    this.#derived = derived;
    this.#queries = queries;
    this.#rows = rows;
    this.#session = session;
  }

  /** Whether anything but inserts was written through this handle. */
  get hasRewritten(): boolean {
    return this.#hasRewritten;
  }

  get hasWritten(): boolean {
    return this.#hasInserted || this.#hasRewritten;
  }

  get #unitOfWork(): UnitOfWork | undefined {
    if (this.#session?.inTransaction()) {
      this.#startedUnitOfWork ??= new UnitOfWork(this.#rows, this.#session, (row) =>
        this.#stored(row as Row),
      );
    }
    return this.#startedUnitOfWork;
  }

  /** Hands over the writes that a transaction has deferred until its end. */
  takeDeferred(): Writes | null {
    return this.#startedUnitOfWork?.takeDeferred() ?? null;
  }

  #beforeRewrite(filter: Filter<Row>): Promise<void> | undefined {
    this.#hasRewritten = true;
    return this.#startedUnitOfWork?.flushBeforeWrite(filter);
  }

  #readOptions({ ignoreCase, ...options }: FindOptions<Row>): object {
    const collation = ignoreCase ? { collation: IGNORE_CASE } : {};
    const omitted = ['_id', ...(this.#derived?.fields ?? [])];
    const projection = Object.fromEntries(omitted.map((field) => [field, 0]));
    return { ...options, ...collation, session: this.#session, projection };
  }

  /** A row with its derived fields. Reads must omit those, since they can name private projects. */
  #stored(row: Row): Loose {
    return { ...row, ...this.#derived?.of(row) } as Loose;
  }

  #checkKeepsDerived(update: UpdateFilter<Row>): void {
    if (!this.#derived) return;
    const { sources } = this.#derived;
    const paths = Object.values(update).flatMap((fields) => Object.keys(fields));
    const path = paths.find((one) => sources.includes(one.replace(/\..*/, '')));
    if (path) throw new Error(`Stored keys are made from "${path}", so replace the whole row.`);
  }

  find(filter: Filter<Row>, options: FindOptions<Row> = {}): Promise<Row[]> {
    if (matchesNothing(filter)) return Promise.resolve([]);
    const ask = (): Promise<Row[]> =>
      this.#queries().find(filter, this.#readOptions(options)) as Promise<Row[]>;
    return this.#unitOfWork?.read({ filter, ...options }, ask) ?? ask();
  }

  async findOne(filter: Filter<Row>, options: FindOptions<Row> = {}): Promise<Row | null> {
    const [row] = await this.find(filter, { ...options, limit: 1 });
    return row ?? null;
  }

  #withIds(ids: readonly unknown[]): Promise<Row[]> {
    return this.find({ id: { $in: ids } } as Filter<Row>);
  }

  /** Outside a transaction, the lookups of one moment share a query. */
  findById(id: number): Promise<Row | null> {
    if (this.#session) return this.findOne({ id } as Loose as Filter<Row>);
    this.#lookups ??= new DataLoader((ids) => this.#findByIds(ids), { cache: false });
    return this.#lookups.load(id);
  }

  async #findByIds(ids: readonly number[]): Promise<(Row | null)[]> {
    const rows = await this.#withIds(ids);
    const byId = new Map(rows.map((row) => [(row as Loose).id, row]));
    return ids.map((id) => byId.get(id) ?? null);
  }

  /** Reads in one query the rows that a transaction is about to look up by id. */
  async preload(ids: readonly unknown[]): Promise<void> {
    const unknown = this.#unitOfWork?.unknownAmong([...new Set(ids)]) ?? [];
    if (unknown.length > 1) this.#unitOfWork?.remember(unknown, await this.#withIds(unknown));
  }

  /** The values that a field has in the matching rows. */
  async distinct<Field extends keyof Row & string>(
    field: Field,
    filter: Filter<Row>,
  ): Promise<Row[Field][]> {
    if (matchesNothing(filter)) return [];
    await this.#startedUnitOfWork?.flush();
    const values = await this.#queries().distinct(field, filter, { session: this.#session });
    return values as Row[Field][];
  }

  /** One field of each match. If the index covers that field, no document is fetched. */
  async pluck<Field extends keyof Row & string>(
    field: Field,
    filter: Filter<Row>,
    options: FindOptions<Row>,
  ): Promise<Row[Field][]> {
    if (matchesNothing(filter)) return [];
    await this.#startedUnitOfWork?.flush();
    const projection = { _id: 0, [field]: 1 };
    const rows = await this.#queries().find(filter, { ...this.#readOptions(options), projection });
    return (rows as Row[]).map((row) => row[field]);
  }

  async count(
    filter: Filter<Row>,
    options?: Pick<FindOptions<Row>, 'hint' | 'limit'>,
  ): Promise<number> {
    if (matchesNothing(filter)) return 0;
    await this.#startedUnitOfWork?.flush();
    return this.#queries().count(filter, { ...options, session: this.#session });
  }

  async sum(field: keyof Row & string, filter: Filter<Row>): Promise<number> {
    await this.#startedUnitOfWork?.flush();
    const pipeline = [{ $match: filter }, { $group: { _id: null, sum: { $sum: `$${field}` } } }];
    const [total] = await this.#rows.aggregate(pipeline, { session: this.#session }).toArray();
    return total?.sum ?? 0;
  }

  /** In a transaction the write is deferred, so a duplicate key may throw only at the commit. */
  insert(row: Row): Promise<void> {
    return this.insertBatch([row]);
  }

  async insertBatch(rows: readonly Row[]): Promise<void> {
    if (rows.length === 0) return;
    this.#hasInserted = true;
    for (const row of rows) await this.#queries().validate(row);
    if (this.#unitOfWork) return this.#unitOfWork.insert(rows);
    const copies = rows.map((row) => this.#stored(row));
    await this.#rows.insertMany(copies, { session: this.#session });
  }

  /** Changes the first match and returns it as changed, or null if nothing matched. */
  async update(
    filter: Filter<Row>,
    update: UpdateFilter<Row>,
    { upsert, unjournaled, ...options }: UpdateOptions<Row> = {},
  ): Promise<Row | null> {
    this.#checkKeepsDerived(update);
    await this.#beforeRewrite(filter);
    const row = await this.#queries().updateOne(filter, update, {
      ...this.#readOptions(options),
      ...(unjournaled && UNJOURNALED),
      returnDocument: 'after',
      upsert,
    });
    return row as Row | null;
  }

  /** Changes every match. */
  async updateAll(filter: Filter<Row>, update: UpdateFilter<Row>): Promise<void> {
    this.#checkKeepsDerived(update);
    await this.#beforeRewrite(filter);
    await this.#queries().updateMany(filter, update, { session: this.#session });
  }

  /** `filter` must select the row by a unique key, which the new row keeps. */
  async replace(filter: Filter<Row>, row: Row): Promise<void> {
    this.#hasRewritten = true;
    this.replaced.add((row as Loose).id);
    await this.#queries().validate(row);
    if (this.#unitOfWork) this.#unitOfWork.replace(filter, row);
    else
      await this.#rows.replaceOne(filter as Loose, this.#stored(row), { session: this.#session });
  }

  /** Keeps other writers off these rows until the transaction ends. Only a real write does that. */
  async claim(ids: readonly unknown[]): Promise<void> {
    if (ids.length === 0) return;
    for (const update of [{ $set: { claimed: true } }, { $unset: { claimed: true } }]) {
      await this.#rows.updateMany({ id: { $in: ids } }, update, { session: this.#session });
    }
  }

  /** Deletes every match and returns how many there were. */
  async delete(filter: Filter<Row>): Promise<number> {
    await this.#beforeRewrite(filter);
    const result = await this.#queries().deleteMany(filter, { session: this.#session });
    return result.deletedCount;
  }
}
