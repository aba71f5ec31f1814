// The two ways to run a table's queries: through mongoose, or on the driver for a hot collection.
import type { Collection, Document } from 'mongodb';
import type { Model, Schema } from 'mongoose';

export interface Queries {
  /** Rejects a row that must not be stored. */
  validate(row: object): Promise<void>;
  find(filter: Document, options: Document): Promise<Document[]>;
  distinct(field: string, filter: Document, options: Document): Promise<unknown[]>;
  count(filter: Document, options: Document): Promise<number>;
  updateOne(filter: Document, update: Document, options: Document): Promise<Document | null>;
  updateMany(filter: Document, update: Document, options: Document): Promise<unknown>;
  deleteMany(filter: Document, options: Document): Promise<{ deletedCount: number }>;
}

const VALIDATED = { runValidators: true, setDefaultsOnInsert: false };

/** Casts filters and updates, and validates what is written. Rows come back as plain objects. */
export function mongooseQueries(model: Model<Document>): Queries {
  return {
    validate: (row) => new model(row).validate(),
    find: (filter, { projection, ...options }) =>
      model.find(filter, projection, options).lean().exec(),
    distinct: (field, filter, options) => model.distinct(field, filter, options).exec(),
    count: (filter, options) => model.countDocuments(filter, options).exec(),
    updateOne: (filter, update, options) =>
      model
        .findOneAndUpdate(filter, update, { ...options, ...VALIDATED })
        .lean()
        .exec(),
    updateMany: (filter, update, options) =>
      model.updateMany(filter, update, { ...options, ...VALIDATED }).exec(),
    deleteMany: (filter, options) => model.deleteMany(filter, options).exec(),
  };
}

function isInsideMixed(schema: Schema, path: string): boolean {
  return schema.path(path.replace(/\..*/, ''))?.instance === 'Mixed';
}

/** Refuses a field that the schema lacks, which TypeScript lets through in a spread. */
function checkFields(schema: Schema, row: object): void {
  for (const [name, value] of Object.entries(row)) {
    if (value === undefined) continue;
    if (schema.pathType(name) === 'adhocOrUndefined' && !isInsideMixed(schema, name)) {
      throw new Error(`The field "${name}" is not in the schema.`);
    }
    const partSchema = schema.path(name)?.schema;
    if (!partSchema || value === null) continue;
    for (const part of [value].flat()) checkFields(partSchema, part);
  }
}

/** Checks only the names of the fields that are written, and trusts TypeScript for their values. */
export function driverQueries(rows: Collection, schema: Schema): Queries {
  return {
    validate: async (row) => checkFields(schema, row),
    find: (filter, options) => rows.find(filter, options).toArray(),
    distinct: (field, filter, options) => rows.distinct(field, filter, options),
    count: (filter, options) => rows.countDocuments(filter, options),
    updateOne(filter: Document, update: Document, options: Document): Promise<Document | null> {
      checkFields(schema, { ...update.$set, ...update.$setOnInsert });
      return rows.findOneAndUpdate(filter, update, options);
    },
    updateMany: (filter, update, options) => rows.updateMany(filter, update, options),
    deleteMany: (filter, options) => rows.deleteMany(filter, options),
  };
}
