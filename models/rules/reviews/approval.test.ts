import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Directory } from '../people/directory.ts';
import { NO_CALLS } from '../people/projects.ts';
import { withProjects, withRetained, withReviewers } from './reviewers.ts';
import { newReview, withVersion } from './reviews.ts';
import { afterMove, obstacleTo } from './transitions.ts';
import { withVote } from './votes.ts';

const USERS = ['author', 'a', 'b', 'c', 'd'];
const GROUP = 'swarm-group-outer';
/** `b` is in it through a subgroup, and the author is exempt from its demands. */
const MEMBERS = ['a', 'b'];
const groups = [
  { id: 'outer', users: ['author', 'a'], subgroups: ['inner'] },
  { id: 'inner', users: ['b'], subgroups: [] },
];

const user = fc.constantFrom(...USERS);
const reviewers = fc.uniqueArray(
  fc.oneof(
    fc.record({ id: fc.constantFrom('a', 'b', 'c'), required: fc.boolean() }),
    fc.record({ id: fc.constant(GROUP), required: fc.constantFrom(true, '1', false) }),
  ),
  { selector: ({ id }) => id, maxLength: 2 },
);
const branch = (id) =>
  fc.record({
    id: fc.constant(id),
    moderators: fc.subarray(['c', 'd', GROUP], { maxLength: 1 }),
    minimumUpVotes: fc.constantFrom(null, 0, 1, 2),
    defaultReviewers: reviewers,
    retainDefaultReviewers: fc.boolean(),
  });
const setting = fc.record({
  branches: fc.tuple(branch('one'), branch('two')),
  minimumUpVotes: fc.constantFrom(null, 1),
  rules: fc.record({
    disable_self_approve: fc.boolean(),
    disable_approve_when_tasks_open: fc.boolean(),
    moderator_approval: fc.constantFrom('any', 'each'),
  }),
});
const action = fc.oneof(
  { weight: 5, arbitrary: fc.record({ user, vote: fc.constantFrom('up', 'up', 'down', 'clear') }) },
  {
    weight: 4,
    arbitrary: fc.record({ user, move: fc.constantFrom('approved', 'approved:commit') }),
  },
  fc.record({ user, move: fc.constantFrom('needsReview', 'needsRevision', 'rejected') }),
  fc.record({ content: fc.constantFrom('x', 'y') }),
  fc.record({ reviewers }),
  fc.record({ openTasks: fc.constantFrom(0, 0, 1) }),
);

const version = (digest) => ({ change: 1, user: 'author', time: 0, pending: true, digest });

/** What is unmet, worked out from the plain record of who did what, not from the review's rules. */
function unmet({ branches, minimumUpVotes, rules }, { votes, approvers }, review, mover) {
  const isUp = (id) => votes.get(id) === 'up';
  const ups = USERS.filter(isUp);
  const retained = branches.flatMap((one) =>
    one.retainDefaultReviewers ? one.defaultReviewers : [],
  );
  const isMet = ({ id, required }) => {
    if (!required) return true;
    if (id !== GROUP) return isUp(id);
    if (required === true) return MEMBERS.every(isUp);
    return MEMBERS.some(isUp) && MEMBERS.every((member) => votes.get(member) !== 'down');
  };
  const moderates = (one, id) =>
    one.moderators.includes(id) ||
    (one.moderators[0] === GROUP && ['author', ...MEMBERS].includes(id));
  const moderated = branches.filter(({ moderators }) => moderators.length > 0);
  const approved = (one) => [...approvers].some((id) => moderates(one, id));
  const checks = {
    reviewers: review.participants.every(isMet),
    retained: retained.every(isMet),
    votes: branches.every((one) => ups.length >= (one.minimumUpVotes ?? minimumUpVotes ?? 0)),
    tasks: !rules.disable_approve_when_tasks_open || review.comments.openTasks === 0,
    self: !rules.disable_self_approve || mover !== 'author',
    moderator: moderated.length === 0 || moderated.some((one) => moderates(one, mover)),
    eachModerator: rules.moderator_approval === 'any' || moderated.every(approved),
  };
  return Object.keys(checks).filter((name) => !checks[name]);
}

/** Plays the actions that are allowed, and tells what was unmet at each approval. */
function play(given, actions) {
  const project = { id: 'p', members: USERS, defaultReviewers: [], ...NO_CALLS, ...given };
  const directory = new Directory({ groups, projects: [project] });
  const first = newReview({ id: 2, author: 'author' }, version('x'));
  let review = withProjects(first, [{ id: 'p', branches: ['one', 'two'] }], directory);
  const record = { votes: new Map(), approvers: new Set() };
  const note = (id, vote) => id !== 'author' && record.votes.set(id, vote);
  const approvals = [];

  for (const { user: id, vote, move, content, reviewers: wanted, openTasks } of actions) {
    if (vote) {
      review = withVote(review, id, vote);
      note(id, vote);
    } else if (content) {
      if (content !== review.versions.at(-1).digest)
        for (const part of Object.values(record)) part.clear();
      review = withVersion(review, version(content), true);
    } else if (wanted) {
      const staff = withRetained(withReviewers(review, wanted), directory).participants;
      review = withReviewers(review, staff);
      for (const gone of USERS.filter((one) => !staff.some((left) => left.id === one))) {
        record.votes.delete(gone);
      }
    } else if (move) {
      const mover = {
        user: id,
        directory,
        rules: given.rules,
        sees: () => true,
        barrierFor: () => null,
      };
      if (obstacleTo(move, review, mover) || review.state === move.split(':')[0]) continue;
      review = afterMove(review, move.split(':')[0], mover);
      if (move === 'rejected') note(id, 'down');
      if (!move.startsWith('approved')) {
        record.approvers.clear();
        continue;
      }
      note(id, 'up');
      record.approvers.add(id);
      if (review.state === 'approved') approvals.push(unmet(given, record, review, id));
    } else {
      review = { ...review, comments: { ...review.comments, openTasks } };
    }
  }
  return approvals;
}

describe('a review', () => {
  it('is approved by no sequence of actions while a requirement is unmet', () => {
    let approvals = 0;
    fc.assert(
      fc.property(setting, fc.array(action, { minLength: 20, maxLength: 40 }), (given, actions) => {
        const found = play(given, actions);
        approvals += found.length;
        expect(found.flat()).toEqual([]);
      }),
      { seed: 2026, numRuns: 3000 },
    );
    // Or a rule that approved nothing would pass.
    expect(approvals).toBeGreaterThan(1000);
  });
});
