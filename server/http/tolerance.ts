// Scripts send more than a contract asks for, and write "nothing" in several ways. That is let
// pass. A key that is one slip away from a missing one is not, or the call would do less than meant.
import { z } from 'zod';
import { type FieldProblem, InvalidInput } from '../core/errors.ts';

/** Shorter names are too easily one letter apart by chance. */
const MIN_NAME_LENGTH = 4;

type Schema = z.core.$ZodType;
type Fields = Record<string, unknown>;

/** The schema inside those that only make it optional, or convert what goes in or comes out. */
function coreOf(schema: Schema): Schema {
  if (schema instanceof z.ZodPipe) {
    return coreOf(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  }
  const { def } = schema._zod;
  return 'innerType' in def ? coreOf(def.innerType as Schema) : schema;
}

function isOneSlipApart(typed: string, meant: string): boolean {
  let same = 0;
  while (same < meant.length && typed[same] === meant[same]) same++;
  const [rest, wanted] = [typed.slice(same), meant.slice(same)];
  const swapped = rest.charAt(1) + rest.charAt(0) + rest.slice(2);
  return (
    [rest.slice(1), swapped].includes(wanted) || [rest, rest.slice(1)].includes(wanted.slice(1))
  );
}

function bare(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function typosIn(names: string[], fields: Fields, path: string[]): FieldProblem[] {
  const missing = names.filter((name) => !(name in fields) && name.length >= MIN_NAME_LENGTH);
  return Object.keys(fields)
    .filter((key) => !names.includes(key))
    .flatMap((key) => {
      const meant = missing.find((name) => isOneSlipApart(bare(key), bare(name)));
      const text = `There is no such field. Did you mean ${meant}?`;
      return meant ? [{ field: [...path, key].join('.'), rule: 'typo', text }] : [];
    });
}

function tidy(schema: Schema, value: unknown, path: string[], typos: FieldProblem[]): unknown {
  const core = coreOf(schema);
  if (core instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item, index) => tidy(core.element, item, [...path, `${index}`], typos));
  }
  if (!(core instanceof z.ZodObject) || typeof value !== 'object' || value === null) return value;
  // PHP writes an empty map as an empty list.
  if (Array.isArray(value)) return value.length === 0 ? {} : value;

  const fields: Fields = { ...value };
  typos.push(...typosIn(Object.keys(core.shape), fields, path));
  for (const [name, inner] of Object.entries<Schema>(core.shape)) {
    // Typed languages write a field that was never set as null.
    if (fields[name] === null && !z.safeParse(inner, null).success) delete fields[name];
    if (name in fields) fields[name] = tidy(inner, fields[name], [...path, name], typos);
  }
  return fields;
}

/** A body as its schema expects it. Refuses one that has a misspelled key. */
export function tolerate(schema: Schema, body: unknown): unknown {
  const typos: FieldProblem[] = [];
  const tidied = tidy(schema, body, [], typos);
  if (typos.length > 0) throw new InvalidInput(typos);
  return tidied;
}
