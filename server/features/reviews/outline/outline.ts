import type { Reference } from '../../../../models/contracts/repositories/code.ts';
import type { FileEntry } from '../../../../models/contracts/repositories/diffs.ts';
import type { Outline, OutlineSymbol } from '../../../../models/contracts/reviews/outline.ts';
import { familyOf, isName, keyOf } from '../../../../models/rules/repositories/code/names.ts';
import type { Context } from '../../../core/context.ts';
import type { ChangedFile, Depot } from '../../../depot/depot.ts';
import { MAX_PARSED_BYTES, type Source } from '../../../syntax/index.ts';
import { changesOf, lookUp, openDepot } from '../../repositories/index.ts';
import { loadReview, versionNamed } from '../reviews/index.ts';

/** The callers of further symbols are not looked for. */
const MAX_SOUGHT = 200;
const SHOWN_CALLERS = 20;

/** A constructor is called by its type's name. */
const CONSTRUCTORS = ['constructor', '__init__', '__new__', '__construct', 'initialize'];

/** Null for a side that has no code, and undefined for one that is too large. */
async function sourceOf(
  store: Depot,
  path: string,
  entry: FileEntry | null,
): Promise<Source | null | undefined> {
  if (entry?.kind !== 'file' && entry?.kind !== 'executable') return null;
  const [content] = await store.browser.smallContents([entry.id], MAX_PARSED_BYTES, Infinity);
  return content ? { path, content: new Uint8Array(content) } : undefined;
}

async function compareFiles(
  ctx: Context,
  store: Depot,
  changed: Iterable<ChangedFile>,
  signal: AbortSignal,
): Promise<Outline> {
  async function compare(
    file: ChangedFile,
  ): Promise<OutlineSymbol[] | Outline['skipped'][0]['reason']> {
    if (!familyOf(file.path)) return 'language';
    if (signal.aborted) return 'time';
    // A file that was in no known language is read as what it has become.
    const leftPath = file.fromPath && familyOf(file.fromPath) ? file.fromPath : file.path;
    const left = await sourceOf(store, leftPath, file.left);
    const right = await sourceOf(store, file.path, file.right);
    if (left === undefined || right === undefined) return 'size';
    const parsed = await ctx.app.syntax.run(ctx, 'changedSymbols', { left, right });
    if ('skipped' in parsed) return parsed.skipped;
    return parsed.value.map((symbol) => {
      return { ...symbol, callers: [], callerCount: 0, isPartial: symbol.action !== 'add' };
    });
  }

  const outline: Outline = { files: [], skipped: [] };
  for (const file of changed) {
    if (!file.lines && !familyOf(file.path)) continue;
    const { path } = file;
    const result = await compare(file);
    if (typeof result === 'string') outline.skipped.push({ path, reason: result });
    else if (result.length > 0) outline.files.push({ path, symbols: result });
  }
  return outline;
}

async function isTouched(
  store: Depot,
  file: ChangedFile | undefined,
  line: number,
): Promise<boolean> {
  if (!file?.right || file.left?.id === file.right.id) return false;
  if (!file.left) return true;
  // A call that was only indented is as it was.
  const edits = await store.lineEdits(file.left.id, file.right.id, true);
  return edits.some(({ after }) => after.start < line && line <= after.end);
}

function wordOf({ name, within }: OutlineSymbol): string {
  return keyOf(CONSTRUCTORS.includes(name) && within ? within : name);
}

/** An import breaks only if its name goes, and what calls itself is in the diff already. */
function matters(symbol: OutlineSymbol, path: string, use: Reference): boolean {
  if (symbol.action === 'delete') return true;
  const isInside = use.path === path && symbol.line <= use.line && use.line <= symbol.lastLine;
  return !use.isImport && !isInside;
}

/** What a version does to its base. `newBudget` is called once for each of the two steps. */
export async function outlineOf(
  ctx: Context,
  id: number,
  number: number | undefined,
  newBudget: () => AbortSignal,
): Promise<Outline> {
  const review = await loadReview(ctx, id);
  const version = versionNamed(review, 'version', number ?? review.versions.length);
  const { depot: store } = await openDepot(ctx, review.depot);
  const changed = await changesOf(store, version);
  const outline = await compareFiles(ctx, store, changed.values(), newBudget());

  const sought = outline.files
    .flatMap(({ path, symbols }) =>
      symbols.map((symbol) => ({ symbol, word: wordOf(symbol), near: path })),
    )
    .filter(({ symbol, word }) => symbol.action !== 'add' && isName(word))
    .slice(0, MAX_SOUGHT)
    .map((one) => ({ ...one, roles: ['references'] as const, staysInFamily: true }));
  const at = { depot: review.depot, commit: version.commit, branch: null, change: null };
  const lookups = await lookUp(ctx, { store, at }, sought, newBudget());

  for (const [index, { symbol, near }] of sought.entries()) {
    const { references = [], stopped } = lookups[index] ?? {};
    for (const use of references.filter((one) => matters(symbol, near, one))) {
      if (await isTouched(store, changed.get(use.path), use.line)) continue;
      if (++symbol.callerCount <= SHOWN_CALLERS) symbol.callers.push(use);
    }
    symbol.isPartial = stopped !== null;
  }
  return outline;
}
