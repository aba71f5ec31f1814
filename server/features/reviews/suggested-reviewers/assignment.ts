// Shares a group's reviews out among its members, in turn.

import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { groupsIn } from '../../../../models/rules/people/principals.ts';
import { withMoreReviewers } from '../../../../models/rules/reviews/reviewers.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { enqueueOnce, type TaskHandler } from '../../../queue/tasks.ts';
import { findReview, saveReview, transactOnReview } from '../reviews/index.ts';
import { couldReview } from './could-review.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'review.assign': { review: number };
  }
}

function groupsToAssign({ actor }: Context, review: Review): string[] {
  if (review.draft || tabOf(review) === 'closed') return [];
  return groupsIn(review.participants.map(({ id }) => id))
    .filter((id) => actor.directory.groups.get(id)?.assignsInTurn)
    .filter((id) => !review.assignedGroups?.includes(id));
}

/** Null if a member is reviewing already, or none can. */
async function takeNextMember(
  tx: Transaction,
  review: Review,
  group: string,
): Promise<string | null> {
  const ids = [...tx.actor.directory.membersOf(group)];
  const members = await tx.db.users.find({ id: { $in: ids } });
  const able = members
    .filter((user) => couldReview(tx, user, review))
    .map(({ id }) => id)
    .sort();
  if (review.participants.some(({ id }) => able.includes(id))) return null;

  const last = await tx.db.assignments.findOne({ group });
  const user = able.find((id) => last !== null && id > last.user) ?? able[0];
  if (!user) return null;
  if (last) await tx.db.assignments.replace({ group }, { group, user });
  else await tx.db.assignments.insert({ group, user });
  return user;
}

async function assignMembers(tx: Transaction, current: Review): Promise<void> {
  const groups = groupsToAssign(tx, current);
  if (groups.length === 0) return;
  let review: Review = {
    ...current,
    assignedGroups: [...(current.assignedGroups ?? []), ...groups],
  };
  for (const group of groups) {
    const id = await takeNextMember(tx, review, group);
    if (id) review = withMoreReviewers(review, [{ id, required: false }]);
  }
  await saveReview(tx, current, review, { kind: 'rechecked' });
}

export const assignReview: TaskHandler<'review.assign'> = {
  async run(system, { review: id }): Promise<void> {
    if (await findReview(system, id)) await transactOnReview(system, id, assignMembers);
  },
};

async function planAssignment(tx: Transaction, { review }: { review: Review }): Promise<void> {
  if (groupsToAssign(tx, review).length === 0) return;
  await enqueueOnce(tx, 'review.assign', { review: review.id });
}

export const assignmentReactions: Reactions = {
  'review.added': planAssignment,
  'review.updated': planAssignment,
};
