// A project's branch is a list of lines. Each is a file, a folder, or a prefix that ends in `...`.

const ANY_DEPTH = '...';

/** The lines of pasted text, without what pasting adds: spaces, quotes, blank lines and CRs. */
export function tidyPaths(entries: readonly string[]): string[] {
  return entries
    .flatMap((entry) => entry.split(/[\r\n]+/))
    .map((line) =>
      line
        .trim()
        .replace(/^(-?)\s*"(.*)"$/, '$1$2')
        .replace(/^-\s+/, '-'),
    )
    .filter(Boolean);
}

export interface PathRule {
  excludes: boolean;
  /** The file or folder, or the prefix without its dots. */
  text: string;
  isPrefix: boolean;
  depot: string;
}

export function parsePath(line: string): PathRule {
  const excludes = line.startsWith('-');
  const path = excludes ? line.slice(1) : line;
  const isPrefix = path.endsWith(ANY_DEPTH);
  const text = isPrefix ? path.slice(0, -ANY_DEPTH.length) : path;
  return { excludes, text, isPrefix, depot: text.split('/')[2] ?? '' };
}

/** What is wrong with a line, or null. Its depot and its files are not looked at. */
export function flawInPath(line: string): string | null {
  if (line.startsWith('+')) return 'must not start with "+"';
  const { text, isPrefix } = parsePath(line);
  if (!text.startsWith('//')) return 'must start with "//" and a depot';
  if (text.includes('*')) return 'must not hold "*"; end a folder with "/..."';
  if (text.includes(ANY_DEPTH)) return 'may have "..." only at its end';

  const names = text.slice(2).split('/');
  if (names.length < 2) return 'must go on after its depot, as in "//depot/main/..."';
  const last = names.pop();
  if (!isPrefix && last === '') return 'must not end in "/"; end a folder with "/..."';
  if (names.includes('')) return 'must not hold "//" after its start';
  if ([...names, last].some((name) => name === '.' || name === '..')) {
    return 'must not have "." or ".." as a name';
  }
  return null;
}

function covers({ text, isPrefix }: PathRule, path: string): boolean {
  return isPrefix ? path.startsWith(text) : path === text || path.startsWith(`${text}/`);
}

/** Whether a line can match a file on one of these Git branches of its depot. */
export function reachesAnyOf(line: string, branches: readonly string[]): boolean {
  const rule = parsePath(line);
  return branches
    .map((branch) => `//${rule.depot}/${branch}/`)
    .some((root) => rule.text.startsWith(root) || covers(rule, root));
}

/** Tells whether a depot file belongs to a branch. The last line that matches it decides. */
export function pathMatcher(lines: readonly string[]): (depotFile: string) => boolean {
  const rules = lines.map(parsePath);
  return (depotFile) => {
    const rule = rules.findLast((one) => covers(one, depotFile));
    return rule !== undefined && !rule.excludes;
  };
}

/** The folders and files that a branch includes, as `//depot/…` with no slash at the end. */
export function rootsOf(lines: readonly string[]): string[] {
  const roots = lines
    .map(parsePath)
    .filter(({ excludes }) => !excludes)
    .map(({ text, isPrefix }) => (isPrefix ? text.slice(0, text.lastIndexOf('/')) : text));
  return [...new Set(roots)];
}

const MAIN_LINES = ['main', 'master', 'trunk', 'mainline', 'stable'];

/** The first folder of the branch that is named like a main line, or else of the first branch. */
export function mainFolderOf(branches: readonly { id: string; paths: string[] }[]): string | null {
  const main = branches.find(({ id }) => MAIN_LINES.includes(id)) ?? branches[0];
  return rootsOf(main?.paths.filter((line) => line.endsWith(ANY_DEPTH)) ?? [])[0] ?? null;
}
