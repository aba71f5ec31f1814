// A review's first screen is read in one call: by the server, or while a link is pointed at.

import type { CallInput } from '../../../../models/contracts/calls.ts';
import type { ReviewBootstrap } from '../../../../models/contracts/reviews/bootstrap.ts';
import type { Snapshot, Snapshots } from '../../../../models/contracts/rooms.ts';
import { EVERYTHING, parseReviewAddress } from '../../../../models/rules/reviews/review-page.ts';
import { call } from '../../../api/call.ts';
import { rememberUser } from '../../../api/people.ts';
import { cachedReply, PREFETCH_MS, preloadReply, read } from '../../../api/queries.ts';
import { preloadProjects } from '../../../sync/directory.ts';
import { preloadRoom } from '../../../sync/rooms.ts';
import { parseAhead } from '../../../ui/markdown/use-parsed.ts';

/** Spreads a review's bootstrap over the cache entries that its page reads. */
export function preloadReview(bootstrap: ReviewBootstrap): void {
  const { review: id, depot: name, versions, rooms, listing, diffs, users, jobs } = bootstrap;
  for (const [room, snapshot] of Object.entries(rooms)) preloadRoom(room, snapshot as Snapshot);
  preloadReply(
    'GET /reviews/:id/files',
    { params: { id }, query: { ...versions, max: EVERYTHING } },
    listing,
  );
  preloadReply('GET /reviews/:id/message', { params: { id }, query: versions }, bootstrap.message);
  for (const { query, diff } of diffs) {
    preloadReply('GET /depots/:name/diff', { params: { name }, query }, { diff });
  }
  // Stale at once, since the jobs can change before their room is joined.
  preloadReply('GET /changes/:id/jobs', { params: { id } }, { jobs }, 0);
  preloadProjects(bootstrap.projects);
  for (const user of users) rememberUser(user);
}

const COMMENTS_PARSED_AHEAD = 5;

const CALL = 'GET /reviews/:id/opening';

/** Null unless the path is that of a review. */
function inputAt(path: string): CallInput<typeof CALL> | null {
  const address = parseReviewAddress(path);
  return address && { params: { id: address.id }, query: address.versions ?? {} };
}

export async function fetchReview(path: string): Promise<void> {
  const input = inputAt(path);
  if (input) preloadReview((await call(CALL, input)).opening);
}

/** The same, but only once for a link that is pointed at again and again. */
export async function prefetchReview(path: string): Promise<void> {
  const input = inputAt(path);
  if (!input || cachedReply(CALL, input)) return;
  const { opening } = await read(CALL, input, { staleTime: PREFETCH_MS, gcTime: PREFETCH_MS });
  preloadReview(opening);
  const { comments } = opening.rooms[`review:${opening.review}`] as Snapshots['review'];
  parseAhead(comments.slice(0, COMMENTS_PARSED_AHEAD).map(({ body }) => body));
}
