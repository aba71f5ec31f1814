import type { Depot, Span } from '../../../depot/depot.ts';
import { commitsOfVersion } from './squash.ts';

/**
 * A span, and those of its commits that change a file which a later one puts back. The sum does not
 * show that change, but it enters the branch's history all the same.
 */
export async function withUndoneSpans(depot: Depot, whole: Span): Promise<[Span, ...Span[]]> {
  const commits = await commitsOfVersion(depot, whole);
  if (commits.length < 2) return [whole];
  // Against its first parent, a merge would count all that it caught up with.
  const each = commits.flatMap(({ id, parents: [base, other] }) =>
    base && !other ? { base, commit: id } : [],
  );
  const [inSum, ...inEach] = await depot.pathsOf([whole, ...each]);
  const shown = new Set(inSum);
  return [whole, ...each.filter((_, index) => inEach[index]?.some((path) => !shown.has(path)))];
}
