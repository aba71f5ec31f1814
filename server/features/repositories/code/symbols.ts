import type {
  Definition,
  Reference,
  Stop,
  SymbolQuery,
  Symbols,
} from '../../../../models/contracts/repositories/code.ts';
import {
  closenessTo,
  familyOf,
  isName,
  keyOf,
} from '../../../../models/rules/repositories/code/names.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import type { FileUses } from '../../../syntax/index.ts';
import { inBatches } from './batches.ts';
import { type Candidate, candidatesFor } from './candidates.ts';
import { outcomeOf } from './outcome.ts';
import { type OpenCommit, openCommit } from './revisions.ts';

const MAX_FOUND = { definitions: 50, references: 500 };
type Role = keyof typeof MAX_FOUND;

export interface Sought {
  word: string;
  /** The file to search outwards from. */
  near: string | undefined;
  roles: readonly Role[];
  /** Leaves out the references in other languages, as definitions there always are. */
  staysInFamily?: boolean;
}

export interface Lookup {
  definitions: Definition[];
  references: Reference[];
  stopped: Stop | null;
}

function inOrder(files: readonly Candidate[], sought: Sought, role: Role): Candidate[] {
  const family = sought.near === undefined ? undefined : familyOf(sought.near);
  const isRelated = ({ path }: Candidate): boolean => !family || familyOf(path) === family;
  const fits = (file: Candidate): boolean =>
    role === 'definitions'
      ? file.mayDefine && isRelated(file) && familyOf(file.path) !== undefined
      : !sought.staysInFamily || isRelated(file);
  const closeness = closenessTo(sought.near);
  return files
    .filter(fits)
    .map((file) => ({ file, rank: closeness(file.path) }))
    .sort((one, other) => other.rank - one.rank)
    .map(({ file }) => file);
}

/** Looks up many names at once, and reads each file only once. The answers are in their order. */
export async function lookUp(
  ctx: Context,
  open: OpenCommit,
  all: readonly Sought[],
  signal: AbortSignal,
): Promise<Lookup[]> {
  const words = [...new Set(all.map(({ word }) => word))];
  if (words.length === 0) return [];
  const { byWord, isComplete } = await candidatesFor(ctx, open, words, signal);
  const read = new Map<string, FileUses>();

  /** Adds to `lookup` until it has enough, or the time is up. */
  async function gather(sought: Sought, role: Role, lookup: Lookup): Promise<void> {
    const files = inOrder(byWord.get(sought.word) ?? [], sought, role);
    const unread = files.filter(({ path }) => !read.has(path));
    const batches = inBatches(ctx.app, open.store, unread, (some) =>
      ctx.app.syntax.run(ctx, 'findNames', { words, files: some }),
    );
    const found: (Definition | Reference)[] = lookup[role];
    for (const { path } of files) {
      while (!read.has(path) && !signal.aborted) {
        const batch = await batches.next();
        if (batch.done) break;
        for (const [file, uses] of batch.value) read.set(file.path, uses);
      }
      const file = read.get(path);
      const uses = file?.byWord.get(sought.word);
      if (!file) lookup.stopped = 'time';
      if (uses && file?.isUnparsed) lookup.stopped ??= 'unparsed';
      if (uses?.isCut && role === 'references') lookup.stopped ??= 'count';
      if (found.push(...(uses?.[role] ?? [])) > MAX_FOUND[role]) {
        found.length = MAX_FOUND[role];
        lookup.stopped ??= 'count';
        return;
      }
    }
  }

  const lookups = all.map((sought) => {
    const lookup: Lookup = { definitions: [], references: [], stopped: isComplete ? null : 'time' };
    return { sought, lookup, cost: byWord.get(sought.word)?.length ?? 0 };
  });
  // Rare names go first, so that a common one cannot use up their time.
  for (const { sought, lookup } of lookups.toSorted((one, other) => one.cost - other.cost)) {
    for (const role of sought.roles) await gather(sought, role, lookup);
  }
  return lookups.map(({ lookup }) => lookup);
}

export async function findSymbols(
  ctx: Context,
  depot: string,
  query: SymbolQuery,
  signal: AbortSignal,
): Promise<Symbols> {
  const open = await openCommit(ctx, depot, query.rev);
  const word = keyOf(query.name);
  if (!isName(word)) throw invalidField('name', 'Must be the name of something in code.');
  const roles: Role[] =
    query.references === false ? ['definitions'] : ['definitions', 'references'];
  const [lookup] = await lookUp(ctx, open, [{ word, near: query.path, roles }], signal);
  const { stopped, ...found } = lookup as Lookup;
  return { at: open.at, ...found, ...outcomeOf(stopped) };
}
