import { expect, it } from 'vitest';
import { nextStepFor } from './next-step.ts';

const WAITING = {
  author: 'author',
  state: 'needsReview',
  pending: true,
  draft: false,
  commitStatus: [],
  commitWhenReady: null,
  transitions: { needsReview: '', approved: '', 'approved:commit': '' },
  blockers: [{ kind: 'approval' }],
  hasReviewer: 1,
  upVotes: [],
  canUpdate: true,
  canSchedule: true,
  canEditReviewers: true,
};
const APPROVED = { state: 'approved', blockers: [], transitions: { 'approved:commit': '' } };

function stepOf(user: string, changes: object) {
  const step = nextStepFor({ ...WAITING, ...changes }, user);
  return step?.move ?? step?.kind ?? null;
}

it.each([
  [{}, 'commitWhenReady'],
  [{ canSchedule: false }, 'waiting'],
  [{ hasReviewer: 0 }, 'addReviewers'],
  [{ draft: true }, 'ready'],
  [{ state: 'needsRevision' }, 'needsReview'],
  [{ state: 'archived' }, 'needsReview'],
  [{ blockers: [{ kind: 'threads' }] }, 'resolveThreads'],
  [{ upVotes: ['reviewer'] }, 'approved:commit'],
  [{ commitWhenReady: 'author' }, 'scheduled'],
  [APPROVED, 'approved:commit'],
  [{ ...APPROVED, blockers: [{ kind: 'conflict' }] }, 'resolveConflict'],
  [{ ...APPROVED, commitStatus: { status: 'Committing' } }, 'committing'],
  [{ ...APPROVED, pending: false }, null],
])("the author's next step with %j is %s", (changes, expected) => {
  expect(stepOf('author', changes)).toBe(expected);
});

it('offers a reviewer the commit only once it is approved and merges cleanly', () => {
  expect(stepOf('reviewer', {})).toBeNull();
  expect(stepOf('reviewer', APPROVED)).toBe('approved:commit');
  expect(stepOf('reviewer', { ...APPROVED, drift: { count: 1 } })).toBeNull();
});
