// Derives a mongoose schema from a zod type, so that each entity is declared once.
import { Schema, type SchemaDefinition } from 'mongoose';
import { z } from 'zod';
import type { Collection } from './schemas/collection.ts';

const { Mixed } = Schema.Types;

// By default mongoose counts an empty string as missing.
Schema.Types.String.checkRequired((value) => typeof value === 'string');

const OPTIONS = {
  id: false,
  versionKey: false,
  minimize: false,
  // Several entities have a field called `type`.
  typeKey: '$type',
  // An unknown field is refused in a write, and kept in a filter, which dropping it would widen.
  strict: 'throw',
  strictQuery: false,
  // `Database.createIndexes` does both, with one command for each collection.
  autoCreate: false,
  autoIndex: false,
} as const;

function required($type: unknown): object {
  return { $type, required: true };
}

/** Unions, records and custom types become `Mixed`: TypeScript alone checks them. */
function pathOf(type: z.core.$ZodType): object {
  if (type instanceof z.ZodOptional || type instanceof z.ZodNullable) {
    return { ...pathOf(type.unwrap()), required: false };
  }
  if (type instanceof z.ZodString) return required(String);
  if (type instanceof z.ZodEnum) return { ...required(String), enum: type.options };
  if (type instanceof z.ZodNumber) return required(Number);
  if (type instanceof z.ZodBoolean) return required(Boolean);
  if (type instanceof z.ZodDate) return required(Date);
  if (type instanceof z.ZodArray)
    return { ...required([pathOf(type.element)]), default: undefined };
  if (type instanceof z.ZodObject) {
    return required(new Schema(pathsOf(type), { ...OPTIONS, _id: false }));
  }
  return { $type: Mixed };
}

function pathsOf(type: z.core.$ZodType): SchemaDefinition {
  if (type instanceof z.ZodIntersection) {
    return { ...pathsOf(type.def.left), ...pathsOf(type.def.right) };
  }
  if (type instanceof z.ZodDiscriminatedUnion) {
    const names = type.options.flatMap((option) => Object.keys((option as z.ZodObject).shape));
    return Object.fromEntries(names.map((name) => [name, Mixed]));
  }
  if (!(type instanceof z.ZodObject)) throw new Error('A stored entity must be an object.');
  const paths = Object.entries(type.shape).map(([name, field]) => [name, pathOf(field)]);
  return Object.fromEntries(paths);
}

export function mongooseSchemaOf({ entity, derived }: Collection<object>): Schema {
  const derivedPaths = Object.fromEntries((derived?.fields ?? []).map((name) => [name, Mixed]));
  return new Schema({ ...pathsOf(entity), ...derivedPaths }, OPTIONS);
}
