import type { EmptyMap } from '../../../models/contracts/primitives.ts';
import type { Review, ReviewSummary, ReviewView } from '../../../models/contracts/reviews.ts';
import { headVersion } from '../../../models/rules/reviews.ts';
import { STATE_LABELS, transitionsFor } from '../../../models/rules/transitions.ts';
import { voteOf, votersOf } from '../../../models/rules/votes.ts';
import { can } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';

const EMPTY_MAP: EmptyMap = [];

export function summarizeReview(review: Review): ReviewSummary {
  const { versions, participants, comments, ...basics } = review;
  const participantsData = participants.map(({ id }) => {
    const vote = voteOf(review, id);
    return [id, vote ? { vote } : EMPTY_MAP];
  });
  return {
    ...basics,
    type: 'default',
    stateLabel: STATE_LABELS[review.state],
    changes: versions.map(({ change }) => change),
    commits: versions.filter(({ pending }) => !pending).map(({ change }) => change),
    participants: participants.map(({ id }) => id),
    participantsData: Object.fromEntries(participantsData),
    hasReviewer: participants.some(({ id }) => id !== review.author) ? 1 : 0,
    upVotes: votersOf(review, 1),
    downVotes: votersOf(review, -1),
    commitStatus: review.commitStatus ?? EMPTY_MAP,
    comments: [comments.open, comments.archived],
    complexity: headVersion(review).complexity,
    approvals: null,
    projects: EMPTY_MAP,
    groups: [],
    testStatus: null,
    testDetails: EMPTY_MAP,
    deployStatus: null,
    deployDetails: EMPTY_MAP,
  };
}

function presentTransitions({ actor, app }: Context, review: Review): ReviewView['transitions'] {
  if (actor.id === null || !can(actor, 'review.move', review)) return EMPTY_MAP;
  const transitions = transitionsFor(review, actor.id, app.settings.reviews);
  return Object.keys(transitions).length > 0 ? transitions : EMPTY_MAP;
}

/** A review as the actor sees it, with what they may do to it. */
export function presentReview(ctx: Context, review: Review): ReviewView {
  return {
    ...summarizeReview(review),
    versions: review.versions.map((version, index) => ({
      ...version,
      rev: index + 1,
      addChangeMode: 'replace',
    })),
    transitions: presentTransitions(ctx, review),
  };
}
