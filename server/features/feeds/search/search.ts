import type { SearchQuery, SearchReply } from '../../../../models/contracts/feeds/search.ts';
import { queryNumber, queryWords } from '../../../../models/rules/feeds/search-words.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { awaitProjections } from '../../../core/projector.ts';
import { findById } from './commits.ts';
import { findComments, findNumbered, findReviews } from './discussions.ts';
import { findFiles } from './files.ts';
import { findJobs } from './jobs.ts';
import { findGroups, findPeople, findProjects } from './names.ts';

const USUAL_MAX = 5;

/** What the actor may see of all that has the words, kind by kind. */
export async function search(
  ctx: Context,
  { q, max = USUAL_MAX }: SearchQuery,
): Promise<SearchReply> {
  authorize(ctx.actor, 'site.view');
  const sought = { words: queryWords(q), max };
  if (sought.words.length === 0) return { results: [], partial: false };
  await awaitProjections(ctx);

  const number = queryNumber(q);
  const [numbered, commits, people, reviews, jobs, files, comments] = await Promise.all([
    number === null ? null : findNumbered(ctx, number),
    findById(ctx, q, max),
    findPeople(ctx, sought),
    findReviews(ctx, sought),
    findJobs(ctx, q, max),
    findFiles(ctx, sought),
    findComments(ctx, sought),
  ]);
  const otherReviews = reviews.results.filter(({ url }) => url !== numbered?.url);
  const named = [...findProjects(ctx, sought), ...people, ...findGroups(ctx, sought)];
  const listed = numbered ? [numbered, ...otherReviews, ...named] : [...named, ...otherReviews];
  return {
    results: [...commits, ...listed, ...jobs, ...files, ...comments.results],
    partial: reviews.partial || comments.partial,
  };
}

/** The depot paths of the files alone, the best first. */
export async function findFilesNamed(ctx: Context, term: string, max: number): Promise<string[]> {
  authorize(ctx.actor, 'site.view');
  return (await findFiles(ctx, { words: queryWords(term), max })).map(({ id }) => id);
}
