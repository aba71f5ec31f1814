import { describe, expect, it } from 'vitest';
import { Directory } from '../people/directory.ts';
import { newReview, tabOf, withCommit, withVersion } from './reviews.ts';
import { afterMove, transitionsFor, withState } from './transitions.ts';
import { votersOf } from './votes.ts';

const version = (digest, more = {}) => ({
  change: 1,
  user: 'author',
  time: 0,
  pending: true,
  digest,
  ...more,
});
const review = newReview({ id: 2, author: 'author' }, version('a'));
const approved = withState(review, 'approved', 'reviewer');
const offered = (one, user, rules = {}) =>
  Object.values(
    transitionsFor(one, {
      user,
      directory: Directory.EMPTY,
      barrierFor: () => null,
      rules: { moderator_approval: 'any', ...rules },
    }),
  );

describe('the moves on offer', () => {
  it('are every state but the present one', () => {
    expect(offered(review, 'author')).toEqual([
      'Needs Revision',
      'Approve',
      'Approve and Commit',
      'Reject',
      'Archive',
    ]);
    expect(offered(approved, 'author')).toEqual([
      'Needs Review',
      'Needs Revision',
      'Commit',
      'Reject',
      'Archive',
    ]);
  });

  it('are none during a commit', () => {
    expect(offered({ ...review, commitStatus: { status: 'Committing' } }, 'reviewer')).toEqual([]);
  });

  it('let an author who may not approve still commit what another approved', () => {
    const rules = { disable_self_approve: true };
    expect(offered(review, 'author', rules)).toEqual(['Needs Revision', 'Reject', 'Archive']);
    expect(offered(review, 'reviewer', rules)).toContain('Approve');
    expect(offered(approved, 'author', rules)).toContain('Commit');
  });

  it('leave out committing until the review below is committed', () => {
    const above = (status) => offered({ ...approved, parent: { status } }, 'reviewer');
    expect(above('open')).not.toContain('Commit');
    expect(above('committed')).toContain('Commit');
  });

  it('leave out committing where that is turned off', () => {
    expect(offered(approved, 'reviewer', { disable_commit: true })).not.toContain('Commit');
  });
});

describe('an approval', () => {
  it('lasts through a version with the same files, or where settings say so', () => {
    expect(withVersion(approved, version('a'), true).state).toBe('approved');
    expect(withVersion(approved, version('b'), true).state).toBe('needsReview');
    expect(withVersion(approved, version('b'), false).state).toBe('approved');
  });

  it('closes a review only with its commit, which keeps votes fresh', () => {
    const committed = withCommit(approved, version('merged', { pending: false }));
    expect([tabOf(approved), tabOf(committed)]).toEqual(['opened', 'closed']);
    expect(votersOf(committed, 1)).toEqual(['reviewer']);
  });
});

it('a review that is sent back no longer commits itself when ready', () => {
  const waiting = { ...review, commitWhenReady: { user: 'author' } };
  expect(afterMove(waiting, 'needsRevision', { user: 'reviewer' }).commitWhenReady).toBeNull();
});
