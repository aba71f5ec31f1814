import type { ClientSession, Collection, Filter, UpdateFilter } from 'mongodb';
import type { Model } from 'mongoose';
import { type Derived, IGNORE_CASE } from './schemas/collection.ts';

export type AnyModel = Model<Record<string, unknown>>;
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

export function isDuplicateKey(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 11000;
}

/** Whether a query ran past its `maxTimeMS`. */
export function isOutOfTime(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 50;
}

/**
 * A collection that takes and gives plain entities. It is bound to its session, so no query
 * inside a transaction or a snapshot can forget to join it. Mongoose checks what is written. Reads
 * go straight to the driver, since their filters are typed and need no casting.
 */
export class Table<Row extends object> {
  readonly #model: AnyModel;
  readonly #rows: Collection;
  readonly #session: ClientSession | undefined;
  readonly #derived: Derived<Row> | undefined;

  constructor(model: AnyModel, rows: Collection, session?: ClientSession, derived?: Derived<Row>) {
    this.#derived = derived;
    this.#model = model;
    this.#rows = rows;
    this.#session = session;
  }

  #readOptions({ ignoreCase, ...options }: FindOptions<Row>): object {
    const collation = ignoreCase ? { collation: IGNORE_CASE } : {};
    const omitted = ['_id', ...(this.#derived?.fields ?? [])];
    const projection = Object.fromEntries(omitted.map((field) => [field, 0]));
    return { ...options, ...collation, session: this.#session, projection };
  }

  /** A row as it is written. It must never be read back so: derived fields know no privacy. */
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
    return this.#rows.find<Row>(filter as Loose, this.#readOptions(options)).toArray();
  }

  async findOne(filter: Filter<Row>, options: FindOptions<Row> = {}): Promise<Row | null> {
    const [row] = await this.find(filter, { ...options, limit: 1 });
    return row ?? null;
  }

  /** The values that a field has in the matching rows. */
  distinct<Field extends keyof Row & string>(
    field: Field,
    filter: Filter<Row>,
  ): Promise<Row[Field][]> {
    return this.#rows.distinct(field, filter as Loose, { session: this.#session });
  }

  /** One field of each match. If the index holds it, no row is read. */
  pluck<Field extends keyof Row & string>(
    field: Field,
    filter: Filter<Row>,
    options: FindOptions<Row>,
  ): Promise<Row[Field][]> {
    const projection = { _id: 0, [field]: 1 };
    return this.#rows
      .find<Row>(filter as Loose, { ...this.#readOptions(options), projection })
      .map((row) => row[field])
      .toArray();
  }

  count(filter: Filter<Row>, options?: Pick<FindOptions<Row>, 'hint' | 'limit'>): Promise<number> {
    return this.#rows.countDocuments(filter as Loose, { ...options, session: this.#session });
  }

  async sum(field: keyof Row & string, filter: Filter<Row>): Promise<number> {
    const pipeline = [{ $match: filter }, { $group: { _id: null, sum: { $sum: `$${field}` } } }];
    const [total] = await this.#rows.aggregate(pipeline, { session: this.#session }).toArray();
    return total?.sum ?? 0;
  }

  async insert(row: Row): Promise<void> {
    await this.#model.insertMany([this.#stored(row)], { session: this.#session });
  }

  /** For long batches: skips mongoose's casting, which costs more than the write itself. */
  async insertBatch(rows: readonly Row[]): Promise<void> {
    if (rows.length === 0) return;
    const copies = rows.map((row) => this.#stored(row));
    await this.#model.insertMany(copies, { session: this.#session, lean: true });
  }

  /** Changes the first match and returns it as changed, or null if nothing matched. */
  async update(
    filter: Filter<Row>,
    update: UpdateFilter<Row>,
    { upsert, ...options }: FindOptions<Row> & { upsert?: boolean } = {},
  ): Promise<Row | null> {
    this.#checkKeepsDerived(update);
    const row = await this.#model
      .findOneAndUpdate(filter as Loose, update as Loose, {
        ...this.#readOptions(options),
        returnDocument: 'after',
        upsert,
      })
      .lean()
      .exec();
    return row as Row | null;
  }

  /** Changes every match. The driver does it: mongoose cannot cast paths into untyped parts. */
  async updateAll(filter: Filter<Row>, update: UpdateFilter<Row>): Promise<void> {
    this.#checkKeepsDerived(update);
    await this.#rows.updateMany(filter as Loose, update as Loose, {
      session: this.#session,
    });
  }

  async replace(filter: Filter<Row>, row: Row): Promise<void> {
    await this.#model
      .replaceOne(filter as Loose, this.#stored(row), { session: this.#session })
      .exec();
  }

  /** Deletes every match and returns how many there were. */
  async delete(filter: Filter<Row>): Promise<number> {
    const result = await this.#model.deleteMany(filter as Loose, { session: this.#session }).exec();
    return result.deletedCount;
  }
}
