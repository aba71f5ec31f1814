// GitHub's CODEOWNERS. Patterns never become regular expressions, so none can take exponential time.

/** The first that exists counts. */
export const CODE_OWNERS_PATHS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];

/** Comparisons for all the files of one review: a fraction of a second. */
const MAX_STEPS = 10_000_000;

const ANY_RUN = Symbol('any run');
const ANY_ONE = Symbol('any one');

type Glob<Part> = readonly (Part | typeof ANY_RUN)[];
type NameGlob = Glob<string | typeof ANY_ONE>;

export interface OwnerRule {
  pattern: Glob<NameGlob>;
  /** As written: `@user`, `@org/group` or a mail address. None takes ownership away. */
  owners: string[];
}

interface Budget {
  steps: number;
}

function parseName(name: string): NameGlob {
  return (name.match(/\\?./gsu) ?? []).map((token) => {
    if (token === '*') return ANY_RUN;
    return token === '?' ? ANY_ONE : token.replace(/^\\(?=.)/su, '');
  });
}

function parsePattern(text: string): Glob<NameGlob> {
  const names = text.normalize('NFC').split('/').filter(Boolean);
  const isAnchored = text.startsWith('/') || names.length > 1;
  // A folder stands for all that is under it, but `docs/*` does not reach into subfolders.
  const below = text.endsWith('/') || names.at(-1) === '**' ? ['*', '**'] : ['**'];
  const isShallow = isAnchored && text.endsWith('/*');
  const all = [...(isAnchored ? [] : ['**']), ...names, ...(isShallow ? [] : below)];
  return all.map((name) => (name === '**' ? ANY_RUN : parseName(name)));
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

/** On a mismatch only the latest wildcard takes one more item, so this is at worst quadratic. */
function matches<Part, Item>(
  glob: Glob<Part>,
  items: readonly Item[],
  fits: (part: Part, item: Item) => boolean,
  budget: Budget,
): boolean {
  let [next, at] = [0, 0];
  let [afterRun, runEnd] = [-1, 0];
  for (let item = items[at]; item !== undefined; item = items[at]) {
    if (--budget.steps < 0) return false;
    const part = glob[next];
    if (part === ANY_RUN) {
      afterRun = ++next;
      runEnd = at;
    } else if (part !== undefined && fits(part, item)) {
      next += 1;
      at += 1;
    } else if (afterRun >= 0) {
      next = afterRun;
      at = ++runEnd;
    } else {
      return false;
    }
  }
  budget.steps -= glob.length - next;
  return glob.slice(next).every((part) => part === ANY_RUN);
}

/** The owners of each path, by the last rule that matches. Paths past the budget get none. */
export function ownersOf(paths: readonly string[], rules: readonly OwnerRule[]): string[][] {
  const budget = { steps: MAX_STEPS };
  const fitsName = (glob: NameGlob, letters: string[]): boolean =>
    matches(glob, letters, (part, letter) => part === ANY_ONE || part === letter, budget);

  return paths.map((path) => {
    if (budget.steps < 0) return [];
    const names = path
      .normalize('NFC')
      .split('/')
      .map((name) => [...name]);
    return rules.findLast(({ pattern }) => matches(pattern, names, fitsName, budget))?.owners ?? [];
  });
}
