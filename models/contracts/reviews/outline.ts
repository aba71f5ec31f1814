import { z } from 'zod';
import { blankable, type CallTable, Id, IdParams } from '../primitives.ts';
import { Reference, SymbolKind } from '../repositories/code.ts';

/** A function or type that a version adds, changes or removes. */
export const ChangedSymbol = z.object({
  name: z.string(),
  /** The type, or the like, that it belongs to. */
  within: z.string().nullable(),
  kind: SymbolKind,
  action: z.enum(['add', 'edit', 'delete']),
  /** On the right side, or on the left if it is removed. */
  line: z.int(),
  lastLine: z.int(),
});
export type ChangedSymbol = z.infer<typeof ChangedSymbol>;

export const OutlineSymbol = ChangedSymbol.extend({
  /** The nearest uses of its name on lines that the version leaves as they were. */
  callers: z.array(Reference),
  callerCount: z.int(),
  /** Not every file was searched for them. */
  isPartial: z.boolean(),
});
export type OutlineSymbol = z.infer<typeof OutlineSymbol>;

export const Outline = z.object({
  files: z.array(z.object({ path: z.string(), symbols: z.array(OutlineSymbol) })),
  /** The changed text files that are not outlined, and why. */
  skipped: z.array(z.object({ path: z.string(), reason: z.enum(['language', 'size', 'time']) })),
});
export type Outline = z.infer<typeof Outline>;

export const outlineCalls = {
  'GET /reviews/:id/outline': {
    summary: 'List the functions and types that a version changes, with their untouched callers',
    internal: true,
    params: IdParams,
    query: z.object({ version: blankable(Id) }),
    reply: Outline,
  },
} satisfies CallTable;
