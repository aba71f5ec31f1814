import type { IndexDefinition, IndexOptions } from 'mongoose';
import type { z } from 'zod';

/** Names that differ only in letter case are the same name. */
export const IGNORE_CASE = { locale: 'en', strength: 2 };

export const UNIQUE = { unique: true };
export const SPARSE = { sparse: true };

type Index = [keys: IndexDefinition, options?: IndexOptions];

/** Fields that are stored with each row only to be indexed. Queries name them, but reads omit them. */
export interface Derived<Row> {
  fields: readonly string[];
  /** The fields that they are computed from. Only a replacement of the whole row may change those. */
  sources: readonly string[];
  of(row: Row): object;
}

/** A collection's declaration. Its mongoose schema and its table's row type both come from `entity`. */
export interface Collection<Row> {
  entity: z.ZodType<Row>;
  indexes: Index[];
  derived?: Derived<Row>;
}

export function collection<Row>(entity: z.ZodType<Row>, ...indexes: Index[]): Collection<Row> {
  return { entity, indexes };
}
