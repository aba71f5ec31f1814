/** A row of a file tree. A folder's path ends in a slash. */
export interface TreeRow {
  path: string;
  name: string;
  depth: number;
}

/** The paths of the folders that hold a file, outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}

/** The rows under `folder`, folders first. Only open folders are looked into, so a large tree is cheap. */
export function rowsOf(
  paths: readonly string[],
  opened: ReadonlySet<string>,
  folder = '',
  depth = 0,
): TreeRow[] {
  const files: TreeRow[] = [];
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    const slash = path.indexOf('/', folder.length);
    if (slash === -1) files.push({ path, name: path.slice(folder.length), depth });
    else {
      const inner = path.slice(0, slash + 1);
      if (!folders.has(inner)) folders.set(inner, []);
      folders.get(inner)?.push(path);
    }
  }
  const nested = [...folders].flatMap(([path, held]) => [
    { path, name: path.slice(folder.length, -1), depth },
    ...(opened.has(path) ? rowsOf(held, opened, path, depth + 1) : []),
  ]);
  return [...nested, ...files];
}
