// Finds a report's files in the repository. A report names them as its runner saw them: below some
// folder of that machine, or from the subfolder that the tool ran in. One name alone can fit
// several files, so each way to map names to paths gets a vote from every name that it explains.
import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { addToCount } from '../../core/counts.ts';

const MAX_NAME = 4096;
/** A name that more files end in tells nothing. */
const MAX_ALIKE = 200;
const DRIVE = /^[a-z]:\//i;
const DEPENDENCIES = /(^|\/)(node_modules|site-packages|dist-packages|pkg\/mod|\.cargo)\//;

/** A name leads to `path` if `strip` is taken off its start, and `base` is put there. */
interface Reading {
  path: string;
  strip: string;
  base: string;
  /** How many segments the name and the path share. */
  depth: number;
}

export function isAbsolute(name: string): boolean {
  return /^([/\\]|[a-z]:[/\\]|file:)/i.test(name);
}

function normalize(name: string): string {
  const path = /^file:/i.test(name) ? percentDecode(name.replace(/^file:(\/\/)?/i, '')) : name;
  return posix.normalize(path.replaceAll('\\', '/')).replace(/^\/(?=[a-z]:\/)/i, '');
}

/** Each ending of a path that starts at a segment, shortest first. */
function suffixesOf(path: string): string[] {
  const starts = [0, ...[...path.matchAll(/\//g)].map(({ index }) => index + 1)];
  return starts.map((start) => path.slice(start)).reverse();
}

function indexBySuffix(paths: Iterable<string>, names: readonly string[]): Map<string, string[]> {
  const wanted = new Set(names.map((name) => posix.basename(name)));
  const index = new Map<string, string[]>();
  for (const path of paths) {
    if (!wanted.has(posix.basename(path))) continue;
    for (const suffix of suffixesOf(path)) {
      const alike = index.get(suffix);
      if (alike) alike.push(path);
      else index.set(suffix, [path]);
    }
  }
  return index;
}

function isPlausible(name: string, { strip, base, depth }: Reading): boolean {
  if (DEPENDENCIES.test(strip)) return false;
  if (strip === '' || depth > 1) return true;
  // Only the file's own name is shared. Go puts the module's name before it.
  return base === '' && (isAbsolute(name) || name.startsWith('../') || name.endsWith('.go'));
}

function readingsOf(
  name: string,
  paths: ReadonlyMap<string, string>,
  bySuffix: ReadonlyMap<string, string[]>,
): Reading[] {
  const suffixes = suffixesOf(name).filter((suffix) => bySuffix.has(suffix));
  return suffixes
    .flatMap((suffix, index) => {
      const alike = bySuffix.get(suffix) ?? [];
      const isLongest = index === suffixes.length - 1 && alike.length <= MAX_ALIKE;
      const whole = paths.has(suffix) ? [suffix] : [];
      const strip = name.slice(0, -suffix.length);
      return (isLongest ? alike : whole).map((path) => ({
        path,
        strip,
        base: path.slice(0, -suffix.length),
        depth: index + 1,
      }));
    })
    .filter((reading) => isPlausible(name, reading));
}

function mappingOf({ strip, base }: Reading): string {
  return `${strip}\0${base}`;
}

/**
 * The path in `tree` of each name that has exactly one likeliest. `root` is the folder that relative
 * names start from, if the runner has said so.
 */
export function matchPaths(
  given: Iterable<string>,
  tree: readonly string[],
  root?: string,
): Map<string, string> {
  const plain = [...new Set(given)]
    .filter((name) => name.length <= MAX_NAME)
    .map((name) => ({ name, key: normalize(name) }));
  // Windows ignores case, and macOS decomposes accents.
  const ignoresCase = plain.some(({ key }) => DRIVE.test(key));
  const fold = (path: string): string => (ignoresCase ? path.toLowerCase() : path).normalize();
  const paths = new Map(tree.map((path) => [fold(path), path]));

  const matched = new Map<string, string>();
  const open: typeof plain = [];
  for (const { name, key } of plain) {
    const path = root !== undefined && !isAbsolute(key) && paths.get(fold(posix.join(root, key)));
    if (path) matched.set(name, path);
    else open.push({ name, key: fold(key) });
  }

  const bySuffix = indexBySuffix(
    paths.keys(),
    open.map(({ key }) => key),
  );
  const read = open.map((one) => ({ ...one, readings: readingsOf(one.key, paths, bySuffix) }));
  const all = read.flatMap(({ readings }) => readings);
  const votes = new Map<string, number>();
  for (const reading of all) addToCount(votes, mappingOf(reading), 1);

  const votesFor = (reading: Reading): number => votes.get(mappingOf(reading)) ?? 0;
  const fitsRoot = ({ path }: Reading): number =>
    Number(root !== undefined && path.startsWith(fold(posix.join(root, '/'))));
  const likeliestFirst = (one: Reading, other: Reading): number =>
    fitsRoot(other) - fitsRoot(one) ||
    votesFor(other) - votesFor(one) ||
    other.depth - one.depth ||
    Number(other.base === '') - Number(one.base === '');
  const [checkout] = all.filter(({ strip }) => strip !== '').sort(likeliestFirst);

  /** Below the checkout, a file that Git lacks is generated. Outside it, a name alone is chance. */
  function agrees(key: string, reading: Reading): boolean {
    if (!checkout || reading.strip === '') return true;
    if (key.startsWith(checkout.strip)) return mappingOf(reading) === mappingOf(checkout);
    return reading.depth > 1 || votesFor(reading) > 1;
  }

  for (const { name, key, readings } of read) {
    const [best, next] = readings.filter((one) => agrees(key, one)).sort(likeliestFirst);
    const path = best && (!next || likeliestFirst(best, next) < 0) && paths.get(best.path);
    if (path) matched.set(name, path);
  }
  return matched;
}
