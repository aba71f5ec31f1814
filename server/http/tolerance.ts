// Normalizes the bodies that scripts send. Unknown keys, and the several ways to write "nothing",
// are accepted. Two kinds of unknown key are refused, since ignoring them would do harm: a likely
// typo of a missing key, and one that asks to restrict access.

import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Nothing } from '../../models/contracts/primitives.ts';
import { asksForLess, bareKey } from '../../models/rules/limiting-keys.ts';
import { type FieldProblem, InvalidInput } from '../core/errors.ts';
import type { Route } from './route.ts';

/** Shorter names are too easily one letter apart by chance. */
const MIN_NAME_LENGTH = 4;

type Schema = z.core.$ZodType;
type Call = Pick<Route, 'method' | 'contract'>;
type Fields = Record<string, unknown>;

/** Unwraps a schema from its optional, preprocessing and transforming layers. */
function unwrap(schema: Schema): Schema {
  if (schema instanceof z.ZodPipe) {
    return unwrap(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  }
  const { def } = schema._zod;
  return 'innerType' in def ? unwrap(def.innerType as Schema) : schema;
}

function isLikelyTypo(typed: string, meant: string): boolean {
  let same = 0;
  while (same < meant.length && typed[same] === meant[same]) same++;
  const [rest, wanted] = [typed.slice(same), meant.slice(same)];
  const swapped = rest.charAt(1) + rest.charAt(0) + rest.slice(2);
  return (
    [rest.slice(1), swapped].includes(wanted) || [rest, rest.slice(1)].includes(wanted.slice(1))
  );
}

function typosIn(names: string[], fields: Fields, path: string[]): FieldProblem[] {
  const missing = names.filter((name) => !(name in fields) && name.length >= MIN_NAME_LENGTH);
  return Object.keys(fields)
    .filter((key) => !names.includes(key))
    .flatMap((key) => {
      const meant = missing.find((name) => isLikelyTypo(bareKey(key), bareKey(name)));
      const text = `There is no such field. Did you mean ${meant}?`;
      return meant ? [{ field: [...path, key].join('.'), rule: 'typo', text }] : [];
    });
}

interface Check {
  call: Call;
  problems: FieldProblem[];
}

function ignoredRestrictionsIn(
  names: string[],
  fields: Fields,
  path: string[],
  { method, contract }: Call,
): FieldProblem[] {
  // Skipped for a deletion, which grants nothing, and for another system's callback payload.
  if (method === 'DELETE' || (contract.open && contract.params)) return [];
  return Object.entries(fields).flatMap(([key, value]) => {
    if (names.includes(key) || !asksForLess(key, value, contract.grantsAccess)) return [];
    // A reply that is sent back whole has `isPrivate` beside `private`.
    const meant = names.find((name) => bareKey(key).replace(/^is/, '') === bareKey(name));
    if (meant && isDeepStrictEqual(fields[meant], value)) return [];
    const advice = meant ? `Did you mean ${meant}?` : 'Nothing was changed.';
    const text = `This call cannot limit access that way. ${advice}`;
    return [{ field: [...path, key].join('.'), rule: 'unsupported', text }];
  });
}

function normalize(schema: Schema, value: unknown, path: string[], check: Check): unknown {
  const core = unwrap(schema);
  if (core instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item, index) => normalize(core.element, item, [...path, `${index}`], check));
  }
  if (!(core instanceof z.ZodObject) || typeof value !== 'object' || value === null) return value;
  // PHP writes an empty map as an empty list.
  if (Array.isArray(value)) return value.length === 0 ? {} : value;

  const fields: Fields = { ...value };
  const names = Object.keys(core.shape);
  const typos = typosIn(names, fields, path);
  check.problems.push(
    ...(typos.length > 0 ? typos : ignoredRestrictionsIn(names, fields, path, check.call)),
  );
  for (const [name, inner] of Object.entries<Schema>(core.shape)) {
    // Typed languages write a field that was never set as null.
    if (fields[name] === null && !z.safeParse(inner, null).success) delete fields[name];
    if (name in fields) fields[name] = normalize(inner, fields[name], [...path, name], check);
  }
  return fields;
}

/**
 * A write's body as its schema expects it. Refuses a typo, and a restriction that would be ignored.
 */
export function normalizeBody(call: Call, body: unknown, query: Fields): unknown {
  const { contract } = call;
  const problems = ignoredRestrictionsIn(Object.keys(contract.query?.shape ?? {}), query, [], call);
  const normalized = normalize(contract.body ?? Nothing, body, [], { call, problems });
  if (problems.length > 0) throw new InvalidInput(problems);
  return normalized;
}
