import { z } from 'zod';
import { blankable, type CallTable, Flag, Id, lineOfUpTo } from '../primitives.ts';
import { DepotParams } from './depots.ts';
import { Range } from './diffs.ts';
import { Annotation, ChangeSummary, DepotPath } from './files.ts';

/** The commit that `rev` named, and how the file browser reaches it, if it can. */
export const Searched = z.object({
  depot: z.string(),
  commit: z.string(),
  /** A tag is written `@name`. */
  branch: z.string().nullable(),
  /** Only for a commit that was named by its id. */
  change: z.int().nullable(),
});
export type Searched = z.infer<typeof Searched>;

export const Match = z.object({
  path: z.string(),
  line: z.int(),
  /** Of a line of over 1,000 characters, the part around the first find. */
  text: z.string(),
  /** What was found in `text`, in UTF-16 units. */
  ranges: z.array(Range),
});
export type Match = z.infer<typeof Match>;

/** Why there may be more: too many finds, too little time, or a file that could not be parsed. */
export const Stop = z.enum(['count', 'time', 'unparsed']);
export type Stop = z.infer<typeof Stop>;

const Outcome = z.object({
  stopped: Stop.nullable(),
  /** The same in words. */
  note: z.string().nullable(),
});
export type Outcome = z.infer<typeof Outcome>;

export const SymbolKind = z.enum(['function', 'type', 'value']);
export type SymbolKind = z.infer<typeof SymbolKind>;

export const Reference = Match.extend({
  /** The function or type that it stands in. */
  within: z.string().nullable(),
  isImport: z.boolean(),
});
export type Reference = z.infer<typeof Reference>;

export const Definition = Reference.omit({ isImport: true }).extend({
  kind: SymbolKind,
  /** Its first few lines. */
  opening: z.string(),
});
export type Definition = z.infer<typeof Definition>;

/** A branch, a tag or a commit id. With `^` after it, that commit's first parent. */
const Rev = blankable(lineOfUpTo(1000));

const Pattern = z
  .string()
  .min(1, 'Must not be empty.')
  .max(1000)
  .regex(/^[^\0\n]*$/, 'Must be a single line of text.');

export const GrepQuery = z.object({
  q: Pattern,
  /** The default branch, unless given. */
  rev: Rev,
  /** `q` is a Perl-compatible regular expression. */
  regex: blankable(Flag),
  ignoreCase: blankable(Flag),
  /** Only whole words match. */
  word: blankable(Flag),
  /** Folders, files or patterns with `*`, between commas. `!` before one leaves it out. */
  path: blankable(lineOfUpTo(1000)),
  language: blankable(z.string()),
  /** 1,000 unless given, and at most 10,000. */
  max: blankable(Id),
});
export type GrepQuery = z.infer<typeof GrepQuery>;

export const GrepResult = Outcome.extend({ at: Searched, matches: z.array(Match) });
export type GrepResult = z.infer<typeof GrepResult>;

export const SymbolQuery = z.object({
  name: lineOfUpTo(200),
  rev: Rev,
  /** The file in which the name was seen. What is near it comes first. */
  path: blankable(DepotPath),
  /** Leaving them out is quicker. */
  references: blankable(Flag),
});
export type SymbolQuery = z.infer<typeof SymbolQuery>;

export const Symbols = Outcome.extend({
  at: Searched,
  definitions: z.array(Definition),
  references: z.array(Reference),
});
export type Symbols = z.infer<typeof Symbols>;

export const FileAtRev = z.object({ path: DepotPath.min(1), rev: Rev });
export type FileAtRev = z.infer<typeof FileAtRev>;

export const Blame = Annotation.extend({
  changes: z.array(ChangeSummary.extend({ review: z.int().nullable() })),
});
export type Blame = z.infer<typeof Blame>;

export const codeCalls = {
  'GET /depots/:name/grep': {
    summary: "Search a depot's files for a text or a regular expression",
    params: DepotParams,
    query: GrepQuery,
    reply: GrepResult,
  },
  'GET /depots/:name/symbols': {
    summary: 'Find where a name is defined and used',
    params: DepotParams,
    query: SymbolQuery,
    reply: Symbols,
  },
  'GET /depots/:name/source': {
    summary: "Read a file's text at a commit",
    internal: true,
    params: DepotParams,
    query: FileAtRev,
    reply: z.object({ at: Searched, text: z.string() }),
  },
  'GET /depots/:name/blame': {
    summary: 'Tell which change and review wrote each line of a file at a commit',
    internal: true,
    params: DepotParams,
    query: FileAtRev,
    reply: Blame,
  },
  'GET /code': {
    summary: 'Find a few files that hold a text, in one depot or on every default branch',
    internal: true,
    query: z.object({ q: Pattern, depot: blankable(z.string()), rev: Rev }),
    reply: z.object({ results: z.array(GrepResult) }),
  },
} satisfies CallTable;
