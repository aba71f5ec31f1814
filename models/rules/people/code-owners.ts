// GitHub's CODEOWNERS.

import { type Glob, matcherFor, parseGlob } from '../globs.ts';

/** The first that exists counts. */
export const CODE_OWNERS_PATHS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];

/** Comparisons for all the files of one review: a fraction of a second. */
const MAX_STEPS = 10_000_000;

const NOBODY: string[] = [];

export interface OwnerRule {
  pattern: Glob;
  /** As written: `@user`, `@org/group` or a mail address. None takes ownership away. */
  owners: string[];
}

function parsePattern(text: string): Glob {
  const names = text.normalize('NFC').split('/').filter(Boolean);
  const isAnchored = text.startsWith('/') || names.length > 1;
  // A folder stands for all that is under it, but `docs/*` does not reach into subfolders.
  const below = text.endsWith('/') || names.at(-1) === '**' ? ['*', '**'] : ['**'];
  const isShallow = isAnchored && text.endsWith('/*');
  const all = [...(isAnchored ? [] : ['**']), ...names, ...(isShallow ? [] : below)];
  return parseGlob(all);
}

function parseLine(line: string): OwnerRule[] {
  const words = line
    .match(/\\.?|[^\s\\]+|\s+/g)
    ?.map((token) => (/^\s/.test(token) ? '\n' : token));
  const all = (words ?? []).join('').split('\n').filter(Boolean);
  const comment = all.findIndex((word) => word.startsWith('#'));
  const [pattern, ...owners] = comment < 0 ? all : all.slice(0, comment);
  // GitHub skips a line that negates, or that has anything but owners after its pattern.
  if (!pattern || pattern.startsWith('!') || !owners.every((one) => one.includes('@'))) return [];
  return [{ pattern: parsePattern(pattern), owners }];
}

export function parseCodeOwners(text: string): OwnerRule[] {
  return text.split(/\r\n?|\n/).flatMap(parseLine);
}

/** The owners of each path, by the last rule that matches. Null for the paths past the budget. */
export function ownersOf(
  paths: readonly string[],
  rules: readonly OwnerRule[],
): (string[] | null)[] {
  const budget = { steps: MAX_STEPS };
  return paths.map((path) => {
    if (budget.steps < 0) return null;
    const isMatch = matcherFor(path, budget);
    const rule = rules.findLast(({ pattern }) => isMatch(pattern));
    return budget.steps < 0 ? null : (rule?.owners ?? NOBODY);
  });
}
