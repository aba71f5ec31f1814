// A review's first screen arrives ahead of its page: in the HTML, or while a link is pointed at.

import type { ReviewBootstrap } from '../../../../models/contracts/reviews/bootstrap.ts';
import type { Snapshot } from '../../../../models/contracts/rooms.ts';
import { EVERYTHING, parseReviewAddress } from '../../../../models/rules/reviews/review-page.ts';
import { access, onAccessChange } from '../../../api/access.ts';
import { keepAtHand } from '../../../api/at-hand.ts';
import { call } from '../../../api/call.ts';
import { rememberUser } from '../../../api/people.ts';
import { previewProjects } from '../../../sync/directory.ts';
import { previewRoom } from '../../../sync/rooms.ts';
import { previewJobs } from '../../jobs/use-linked-jobs.ts';

/** After this, a page that was not opened asks afresh. */
const FRESH_MS = 10_000;

const requests = new Map<string, Promise<void>>();

onAccessChange(() => requests.clear());

export function adoptBootstrap(opening: ReviewBootstrap): void {
  const { review: id, depot: name, versions, rooms, listing, diffs, users, jobs } = opening;
  const files = { params: { id }, query: { ...versions, max: EVERYTHING } };
  const releases = [
    previewJobs(id, jobs),
    previewProjects(opening.projects),
    ...Object.entries(rooms).map(([room, snapshot]) => previewRoom(room, snapshot as Snapshot)),
    keepAtHand('GET /reviews/:id/files', files, listing),
    ...diffs.map(({ query, diff }) =>
      keepAtHand('GET /depots/:name/diff', { params: { name }, query }, { diff }),
    ),
  ];
  for (const user of users) rememberUser(user);
  setTimeout(() => {
    for (const release of releases) release();
  }, FRESH_MS);
}

/** Does nothing unless the path is that of a review. A failure is left for its page to meet. */
export async function fetchBootstrap(path: string): Promise<void> {
  const address = parseReviewAddress(path);
  if (!address) return;
  if (!requests.has(path)) {
    const { changes } = access;
    const input = { params: { id: address.id }, query: address.versions ?? {} };
    const request = call('GET /reviews/:id/opening', input).then(
      ({ opening }) => (changes === access.changes ? adoptBootstrap(opening) : undefined),
      () => undefined,
    );
    requests.set(path, request);
    setTimeout(() => requests.delete(path), FRESH_MS);
  }
  await requests.get(path);
}
