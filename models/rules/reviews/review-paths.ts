// The paths that a review changes, as they are stored with it for the `path` filter.

/** Every save of a review writes them, and every event carries them. */
export const MAX_PATHS = 300;

/** What names no more than a path: a leading slash, or "everything below" at its end. */
const DECORATION = /^(\.?\/)+|(^|\/)(\.\.\.|\*\*)?\/*$/g;

/** A file or folder from the repository's root, however it was written. The root is empty. */
export function plainPath(written: string): string {
  return written.normalize('NFC').replace(DECORATION, '');
}

/** The root, each folder on the way, and the path itself. */
function prefixesOf(path: string): string[] {
  const names = path.split('/').filter(Boolean);
  return ['', ...names.map((_, index) => names.slice(0, index + 1).join('/'))];
}

/**
 * Where there are too many files, the deepest are replaced by their folders, which end in a slash.
 * Such a folder matches every path inside it, so a filter never misses a review.
 */
export function listedPaths(files: readonly string[]): string[] {
  const split = files.map((path) => path.normalize('NFC').split('/'));
  const deepest = split.reduce((most, names) => Math.max(most, names.length), 0);
  for (let depth = deepest; ; depth -= 1) {
    const cut = split.map((names) =>
      names.length > depth ? `${names.slice(0, depth).join('/')}/` : names.join('/'),
    );
    const paths = new Set(cut);
    if (paths.size <= MAX_PATHS) return [...paths].sort();
  }
}

/** The index keys of a review that changes these paths. */
export function pathFacets(paths: readonly string[]): string[] {
  const facets = paths.flatMap((path) => [
    ...prefixesOf(path).map((prefix) => `path ${prefix}`),
    ...(path.endsWith('/') ? [`inside ${path.slice(0, -1)}`] : []),
  ]);
  return [...new Set(facets)];
}

/** A review changes this file or folder if it has any of these keys. */
export function facetsOfPath(written: string): string[] {
  const path = plainPath(written);
  return [`path ${path}`, ...prefixesOf(path).map((prefix) => `inside ${prefix}`)];
}
