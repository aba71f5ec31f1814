// Patterns over paths with `*`, `?` and `**`. None becomes a regular expression, so none can take
// exponential time.

const ANY_RUN = Symbol('any run');
const ANY_ONE = Symbol('any one');

type Sequence<Part> = readonly (Part | typeof ANY_RUN)[];
type NameGlob = Sequence<string | typeof ANY_ONE>;
export type Glob = Sequence<NameGlob>;

/** The comparisons that are left. Nothing matches once it is below zero. */
export interface Budget {
  steps: number;
}

function parseName(name: string): NameGlob {
  return (name.match(/\\?./gsu) ?? []).map((token) => {
    if (token === '*') return ANY_RUN;
    return token === '?' ? ANY_ONE : token.replace(/^\\(?=.)/su, '');
  });
}

/** `names` are the parts between a pattern's slashes. */
export function parseGlob(names: readonly string[]): Glob {
  return names.map((name) => (name === '**' ? ANY_RUN : parseName(name)));
}

/** On a mismatch only the latest wildcard takes one more item, so this is at worst quadratic. */
function matches<Part, Item>(
  glob: Sequence<Part>,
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

/** A test of whether a glob matches `path`. */
export function matcherFor(
  path: string,
  budget: Budget = { steps: Infinity },
): (glob: Glob) => boolean {
  const names = path
    .normalize('NFC')
    .split('/')
    .map((name) => [...name]);
  const fitsName = (glob: NameGlob, letters: string[]): boolean =>
    matches(glob, letters, (part, letter) => part === ANY_ONE || part === letter, budget);
  return (glob) => matches(glob, names, fitsName, budget);
}
