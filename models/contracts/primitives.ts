import { z } from 'zod';

/** What one HTTP call takes and gives. Routes, the client and the OpenAPI document all read it. */
export interface CallContract {
  summary: string;
  /** Only the app uses it, so it is left out of the reference and is free to change. */
  internal?: true;
  /** Callable without signing in, even where everything else needs an account. */
  open?: true;
  /** It grants access, as a token does. An unknown key that would limit that access is refused. */
  grantsAccess?: true;
  /** Its body holds a whole file, so it may be as large as the editor's limit needs. */
  carriesText?: true;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodObject;
  reply: z.ZodType;
}

/** Calls by name, where a name is a method and a path: `GET /reviews/:id`. */
export type CallTable = Record<
  `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`,
  CallContract
>;

export function event<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  data: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type>; data: z.ZodObject<Shape> }> {
  return z.object({ type: z.literal(type), data: z.object(data) });
}

/** Seconds since the epoch. */
export const Time = z.int();

/** Swarm's clients expect an empty map to arrive as `[]`. */
export const EmptyMap = z.tuple([]);
export type EmptyMap = z.infer<typeof EmptyMap>;

/** A key that only Swarm's clients read. `Prefer: return=minimal` leaves it out. */
export function forSwarm<Schema extends z.ZodType>(schema: Schema): z.ZodOptional<Schema> {
  return schema.optional().describe('Left out under `Prefer: return=minimal`.');
}

export const Nothing = z.object({});

// The schemas below read input. Forms and query strings spell every value as text.

function digitsAsNumber(value: unknown): unknown {
  return typeof value === 'string' && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
}

export function integerFrom(minimum: number): z.ZodType<number, unknown> {
  return z.preprocess(digitsAsNumber, z.int().min(minimum));
}

export const Id = integerFrom(1);
export const IdParams = z.object({ id: Id });

export const Flag = z.preprocess(
  (value) => (typeof value === 'boolean' || typeof value === 'number' ? String(value) : value),
  z.stringbool(),
);

/** A list, or the lone value that a form sends for a list of one. */
export function listOf<Item>(item: z.ZodType<Item, unknown>): z.ZodType<Item[], unknown> {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
}

/** The same, where a value may hold several with commas between them. */
export function commaListOf<Item>(item: z.ZodType<Item, unknown>): z.ZodType<Item[], unknown> {
  const split = (value: unknown): unknown =>
    typeof value === 'string' ? value.split(',').map((part) => part.trim()) : value;
  return z.preprocess((value) => [value].flat().flatMap(split), z.array(item));
}

/** One of the given names, in any letter case. */
export function anyCaseOf<const Name extends string>(
  names: readonly Name[],
): z.ZodType<Name, unknown> {
  const canonical = new Map(names.map((name) => [name.toLowerCase(), name]));
  return z.preprocess(
    (value) => (typeof value === 'string' ? (canonical.get(value.toLowerCase()) ?? value) : value),
    z.enum(names),
  );
}

/** A field that forms and scripts leave empty or null when they mean to leave it out. */
export function blankable<Value>(
  schema: z.ZodType<Value, unknown>,
): z.ZodOptional<z.ZodType<Value | undefined, unknown>> {
  return z
    .preprocess((value) => (value === '' || value === null ? undefined : value), schema.optional())
    .optional();
}

/** Text of several lines, made the same whichever system it was typed on. */
export const MultilineText = z
  .string()
  .refine((text) => !text.includes('\0'), 'Must not contain a NUL character.')
  .overwrite((text) => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'));

export function lineOfUpTo(length: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1, 'Must not be empty.')
    .max(length)
    .regex(/^\P{Cc}*$/u, 'Must be a single line of text.');
}

/** A short label on one line. */
export const Label = lineOfUpTo(200);

/** The `revision` that a form was opened with. A save is refused if someone else's came between. */
export const ExpectedRevision = blankable(Id);

/** Lists are read in pages: `after` takes the `lastSeen` of the page before. */
export const Paging = z.object({ max: blankable(Id), after: blankable(Id) });
export type Paging = z.infer<typeof Paging>;

const MAX_APPLIED_AT_ONCE = 100;

/** The suggestions, of comments or of findings, to apply as one version. */
export function idsToApply(noun: string): z.ZodType<number[], unknown> {
  return listOf(Id)
    .refine((ids) => ids.length > 0, `Name at least one ${noun}.`)
    .refine((ids) => ids.length <= MAX_APPLIED_AT_ONCE, `At most ${MAX_APPLIED_AT_ONCE} fit.`)
    .refine((ids) => new Set(ids).size === ids.length, `Name each ${noun} once.`);
}
