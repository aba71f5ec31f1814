import { type IndexDefinition, type IndexOptions, Schema, type SchemaDefinition } from 'mongoose';

export const { Mixed } = Schema.Types;

/** Names that differ only in letter case are the same name. */
export const IGNORE_CASE = { locale: 'en', strength: 2 };

export const UNIQUE = { unique: true };
export const SPARSE = { sparse: true };

const OPTIONS = { id: false, versionKey: false } as const;

export function part(fields: SchemaDefinition): Schema {
  return new Schema(fields, { ...OPTIONS, _id: false });
}

/** Fields that are stored with each row only to be indexed. Queries name them, but no read gives them. */
export interface Derived<Row> {
  fields: readonly string[];
  /** The fields that they are made from, which only a whole row may change. */
  sources: readonly string[];
  of(row: Row): object;
}

/** A schema that remembers the type of its rows. `row` is never set. */
export interface Collection<Row> {
  schema: Schema;
  row?: Row;
  derived?: Derived<Row>;
}

export function collection<Row>(
  fields: SchemaDefinition,
  ...indexes: [IndexDefinition, IndexOptions?][]
): Collection<Row> {
  const schema = new Schema(fields, OPTIONS);
  for (const [keys, options] of indexes) schema.index(keys, options);
  return { schema };
}
