import type { ImportedFacts } from '../../contracts/reviews/imported.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { MAX_LABELS, mergeLabels } from './labels.ts';
import { withParticipation } from './reviews.ts';

type Vote = ImportedFacts['votes'][number];

function isAmong(votes: readonly Vote[], { user, value, commit }: Vote): boolean {
  return votes.some((one) => one.user === user && one.value === value && one.commit === commit);
}

function withVotes(review: Review, before: readonly Vote[], after: readonly Vote[]): Review {
  const versionOf = (commit: string): number =>
    review.versions.findIndex((one) => one.commit === commit) + 1;
  let voted = review;
  for (const { user, value, commit } of before.filter((one) => !isAmong(after, one))) {
    const { vote } = review.participants.find(({ id }) => id === user) ?? {};
    const isAsImported = vote?.value === value && vote.version === versionOf(commit);
    if (isAsImported) voted = withParticipation(voted, user, { vote: null });
  }
  for (const { user, value, commit } of after.filter((one) => !isAmong(before, one))) {
    const version = versionOf(commit);
    if (version > 0 && user !== review.author)
      voted = withParticipation(voted, user, { vote: { value, version } });
  }
  return voted;
}

/**
 * Applies what has changed at the host since `before`. Whatever someone has changed here meanwhile
 * stays as they left it.
 */
export function withImportedFacts(
  review: Review,
  before: ImportedFacts | undefined,
  after: ImportedFacts,
): Review {
  const isUntouched = (field: 'description' | 'state' | 'draft'): boolean =>
    !before || review[field] === before[field];
  const { description } = isUntouched('description') ? after : review;
  const { state } = isUntouched('state') ? after : review;
  const { draft } = isUntouched('draft') ? after : review;
  const asked = after.reviewers.filter((user) => !before?.reviewers.includes(user));
  const joined = asked.reduce((one, user) => withParticipation(one, user, {}), review);
  const changed = {
    ...joined,
    volunteers: joined.volunteers?.filter((user) => !asked.includes(user)),
    description,
    state: review.pending ? state : 'approved',
    draft: review.pending && draft,
    labels: mergeLabels(review.labels ?? [], before?.labels ?? [], after.labels).slice(
      0,
      MAX_LABELS,
    ),
  } satisfies Review;
  return withVotes(changed, before?.votes ?? [], after.votes);
}
