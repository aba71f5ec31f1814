// A review's commits as one, for its commit and for an update onto its branch.
import {
  coAuthorIn,
  coAuthorTrailer,
  trailersOf,
  withTrailers,
} from '../../../../models/rules/reviews/trailers.ts';
import type { Commit, CommitRange, Depot, Span, Tree } from '../../../depot/depot.ts';
import { findMergedParents, type MergingSpan } from './merged-parents.ts';

export interface Squash {
  tree: Tree;
  parents: string[];
  /** The commits that it stands in for, oldest first. */
  replaced: [Commit, ...Commit[]];
}

export async function commitsById(depot: Depot, range: CommitRange): Promise<Map<string, Commit>> {
  const commits = await depot.listCommits(range);
  return new Map(commits.map((commit) => [commit.id, commit]));
}

export async function commitsOfVersion(depot: Depot, version?: Span): Promise<Commit[]> {
  if (!version?.base) return [];
  const range = { heads: [version.commit], excluding: [version.base] };
  return [...(await commitsById(depot, range)).values()];
}

type Squashed = MergingSpan & { base: string; onto: string };

/**
 * The other parents that a reviewed merge brings in. Merging the target branch to catch up brings
 * in none. A side that builds on a base which `onto` lacks is squashed, or that base would come
 * with it.
 */
async function furtherParents(
  depot: Depot,
  commits: ReadonlyMap<string, Commit>,
  span: Squashed,
): Promise<string[]> {
  const { base, onto } = span;
  const merged = span.mergedParents ?? (await findMergedParents(depot, commits, span)) ?? [];
  const sides = merged.filter((parent) => commits.has(parent));
  const kept: string[] = [];
  for (const side of sides) {
    const brought = await depot.countCommits({ heads: [side], excluding: [onto] });
    const own = await depot.countCommits({ heads: [side], excluding: [onto, base] });
    if (brought === own) kept.push(side);
  }
  return kept;
}

/** The parents of one commit for all of `commits`, and those of them that it replaces. */
export async function outlineSquash(
  depot: Depot,
  commits: ReadonlyMap<string, Commit>,
  span: Squashed,
): Promise<Omit<Squash, 'tree'> | null> {
  const sides = await furtherParents(depot, commits, span);
  const staying = await commitsById(depot, { heads: sides, excluding: [span.onto] });
  const [first, ...later] = [...commits.values()].filter(({ id }) => !staying.has(id));
  return first ? { parents: [span.onto, ...sides], replaced: [first, ...later] } : null;
}

/** Null if `onto` has everything in the version. */
export async function squashOnto(
  depot: Depot,
  { base, commit, mergedParents }: MergingSpan,
  onto: string,
): Promise<Squash | { conflicts: string[] } | null> {
  if (base === null) return null;
  const commits = await commitsById(depot, { heads: [commit], excluding: [onto, base] });
  if (commits.size === 0) return null;

  const merged = await depot.mergeHistories({ base, onto, change: commit });
  if ('conflicts' in merged) return merged;
  const outline = await outlineSquash(depot, commits, { base, commit, mergedParents, onto });
  if (!outline || (merged.changesNothing && outline.parents.length === 1)) return null;
  return { tree: merged.tree, ...outline };
}

/** A message with the trailers of the replaced commits, which names every author but the one credited. */
export function squashMessage(
  message: string,
  replaced: readonly Commit[],
  creditedEmails: readonly string[],
): string {
  const credited = creditedEmails.map((email) => email.toLowerCase());
  const others = replaced.filter(({ author, signature }) =>
    [author, signature].every(({ email }) => !credited.includes(email.toLowerCase())),
  );
  // A shared edit credits the review's author too, who needs no trailer here.
  const isOwnCredit = (trailer: string): boolean => credited.includes(coAuthorIn(trailer) ?? '');
  return withTrailers(message, [
    ...replaced.flatMap((commit) => trailersOf(commit.message)).filter((one) => !isOwnCredit(one)),
    ...others.map(({ signature }) => coAuthorTrailer(signature)),
  ]);
}
