/** The names in a depot path, with or without its leading `//`. */
export function namesIn(path: string): string[] {
  const names = path.split('/').filter(Boolean);
  // `//depot/...` is everything in it. Further down, `...` can be the name of a file.
  return names.length <= 2 && names.at(-1) === '...' ? names.slice(0, -1) : names;
}

/**
 * Splits what follows the depot in a path. No branch's name is a folder of another's, so at most
 * one fits. Null if none does.
 */
export function splitAtBranch(
  names: readonly string[],
  branches: Iterable<string>,
): { branch: string; path: string } | null {
  const rest = names.join('/');
  for (const branch of branches) {
    if (`${rest}/`.startsWith(`${branch}/`)) return { branch, path: rest.slice(branch.length + 1) };
  }
  return null;
}
