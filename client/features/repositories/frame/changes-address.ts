import { namesIn } from '../../../../models/rules/repositories/path-scope.ts';

const ROOT = '/changes';

/** The list of the changes under a depot path. */
export function changesPath(depotPath: string): string {
  const names = namesIn(depotPath);
  // On its own, a depot name of digits would be read as a change number.
  const isNumber = names.length === 1 && /^\d+$/.test(names.join());
  return [ROOT, ...names.map(encodeURIComponent), ...(isNumber ? ['...'] : [])].join('/');
}

/** The depot path in a URL. The router's own parameters mistake `%252F` for a slash. */
export function depotPathIn(pathname: string): string {
  return namesIn(decodeURIComponent(pathname.slice(ROOT.length))).join('/');
}
