// A review's first screen arrives ahead of its page: in the HTML, or while a link is pointed at.

import type { ReviewBootstrap } from '../../../../models/contracts/reviews/bootstrap.ts';
import type { Snapshot } from '../../../../models/contracts/rooms.ts';
import { EVERYTHING, parseReviewAddress } from '../../../../models/rules/reviews/review-page.ts';
import { rememberUser } from '../../../api/people.ts';
import { cachedReply, PREFETCH_MS, preloadReply, read } from '../../../api/queries.ts';
import { preloadProjects } from '../../../sync/directory.ts';
import { preloadRoom } from '../../../sync/rooms.ts';

/** Spreads a review's bootstrap over the cache entries that its page reads. */
export function preloadReview(bootstrap: ReviewBootstrap): void {
  const { review: id, depot: name, versions, rooms, listing, diffs, users, jobs } = bootstrap;
  for (const [room, snapshot] of Object.entries(rooms)) preloadRoom(room, snapshot as Snapshot);
  preloadReply(
    'GET /reviews/:id/files',
    { params: { id }, query: { ...versions, max: EVERYTHING } },
    listing,
  );
  for (const { query, diff } of diffs) {
    preloadReply('GET /depots/:name/diff', { params: { name }, query }, { diff });
  }
  // Stale at once, since the jobs can change before their room is joined.
  preloadReply('GET /changes/:id/jobs', { params: { id } }, { jobs }, 0);
  preloadProjects(bootstrap.projects);
  for (const user of users) rememberUser(user);
}

/** Does nothing unless the path is that of a review. */
export async function prefetchReview(path: string): Promise<void> {
  const address = parseReviewAddress(path);
  if (!address) return;
  const name = 'GET /reviews/:id/opening';
  const input = { params: { id: address.id }, query: address.versions ?? {} };
  if (cachedReply(name, input)) return;
  const { opening } = await read(name, input, { staleTime: PREFETCH_MS, gcTime: PREFETCH_MS });
  preloadReview(opening);
}
