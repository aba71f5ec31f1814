// Finds the private projects whose work someone would get by fetching a commit.

import type { Affected } from '../../../../models/contracts/people/projects.ts';
import { holdsIn, privateAmong } from '../../../../models/rules/people/privacy.ts';
import { projectsTouching } from '../../../../models/rules/people/projects.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import type { Span } from '../../../depot/depot.ts';
import { peopleBehind, type Work } from './affected.ts';

export interface Holders {
  /** Those whose paths it touches. */
  byPath: string[];
  /** Those that hold one of its commits already, in other work. */
  byCommit: string[];
  /** Branches have all of it, so whoever reads the depot has it already. */
  isOnBranch?: boolean;
}

/** A commit is private to a project only if every review and change that has it is. */
async function holdersOfCommits(
  { db }: Context,
  depot: string,
  commits: string[],
  ownReview?: number,
): Promise<string[]> {
  const changes = await db.changes.find({ depot, status: 'pending', lineage: { $in: commits } });
  const reviews = await db.reviews.find({
    id: { $in: changes.flatMap(({ review }) => review ?? []) },
  });
  const holdersOf = (review: number | null, holds: Affected[]): string[] =>
    holdsIn(reviews.find(({ id }) => id === review)?.projects ?? holds).map(({ id }) => id);
  const held = changes.map(({ lineage, review, holds = [] }) => ({
    lineage: new Set(lineage),
    by: review === ownReview ? [] : holdersOf(review, holds),
  }));
  return commits.flatMap((commit) => {
    const having = held.filter(({ lineage }) => lineage.has(commit));
    return (having[0]?.by ?? []).filter((id) => having.every(({ by }) => by.includes(id)));
  });
}

/**
 * Every commit that no branch has counts: also those beneath it, and one that a later one undoes.
 * What `ownReview` has already is not other work.
 */
export async function findHoldersApart(
  ctx: Context,
  work: Work,
  span: Span,
  ownReview?: number,
): Promise<Holders> {
  const { directory } = ctx.actor;
  if ([...directory.projects.values()].every(({ wasPrivate }) => !wasPrivate)) {
    return { byPath: [], byCommit: [] };
  }
  const depot = ctx.app.depots.open(work.depot);
  const commits: string[] = [];
  const excluding = [...(await depot.branches()).values()];
  for await (const { id } of depot.commits({ heads: [span.commit], excluding })) commits.push(id);

  const paths = await depot.pathsOf([span, ...commits.map((commit) => ({ base: null, commit }))]);
  const files = paths.flat().map((path) => toDepotFile(work, path));
  return {
    byPath: privateAmong(directory, projectsTouching(directory, files, peopleBehind(ctx, work))),
    byCommit: await holdersOfCommits(ctx, work.depot, commits, ownReview),
    isOnBranch: commits.length === 0,
  };
}

export async function findHolders(ctx: Context, work: Work, span: Span): Promise<string[]> {
  const { byPath, byCommit } = await findHoldersApart(ctx, work, span);
  return [...new Set([...byPath, ...byCommit])];
}
