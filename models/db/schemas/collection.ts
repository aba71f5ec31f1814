import type { IndexDescription } from 'mongodb';
import type { z } from 'zod';

/** Names that differ only in letter case are the same name. */
export const IGNORE_CASE = { locale: 'en', strength: 2 };

export const UNIQUE = { unique: true };
export const SPARSE = { sparse: true };

type Index = [keys: IndexDescription['key'], options?: Omit<IndexDescription, 'key'>];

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
  isHot?: true;
}

export function collection<Row>(entity: z.ZodType<Row>, ...indexes: Index[]): Collection<Row> {
  return { entity, indexes };
}

/**
 * A collection that nearly every request, comment or keystroke uses, or that is written in bulk.
 * Its queries run on the driver: mongoose can double the processor time of a query, and takes
 * longer to validate a review than the driver takes to write it.
 */
export function hotCollection<Row>(entity: z.ZodType<Row>, ...indexes: Index[]): Collection<Row> {
  return { entity, indexes, isHot: true };
}
