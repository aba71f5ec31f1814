const SCHEME_OR_HOST = /^([a-z][a-z\d+.-]*:|\/\/)/i;

export function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    // A lone `%` is part of the name.
    return name;
  }
}

/**
 * Where a link in the file at `from` leads within its branch. A leading slash is the branch's root,
 * which no `..` leaves. Null for a link to another site or to the file itself.
 */
export function resolveLink(from: string, link: string): { path: string; hash: string } | null {
  const [, target = '', hash = ''] = /^([^?#]*)[^#]*(.*)$/s.exec(link) ?? [];
  if (target === '' || SCHEME_OR_HOST.test(target)) return null;

  const names = target.startsWith('/') ? [] : from.split('/').slice(0, -1);
  for (const name of target.split('/').map(decoded)) {
    if (name === '..') names.pop();
    else if (name !== '.' && name !== '') names.push(name);
  }
  return { path: names.join('/'), hash };
}
