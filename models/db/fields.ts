import type { Schema } from 'mongoose';

/**
 * Refuses a field that the schema lacks: the types let one through in a spread. They do vouch for
 * the values, so mongoose's casting, which costs more than the write itself, is not needed.
 */
export function checkFields(schema: Schema, row: object): void {
  for (const [name, value] of Object.entries(row)) {
    if (value === undefined) continue;
    if (schema.pathType(name) === 'adhocOrUndefined') {
      throw new Error(`The field "${name}" is not in the schema.`);
    }
    const partSchema = schema.path(name)?.schema;
    if (!partSchema || value === null) continue;
    for (const part of [value].flat()) checkFields(partSchema, part);
  }
}
