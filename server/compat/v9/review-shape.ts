import type { EmptyMap } from '../../../models/contracts/primitives.ts';
import type {
  ParticipantData,
  Review,
  ReviewSummary,
} from '../../../models/contracts/reviews/reviews.ts';
import { presentReview } from '../../features/reviews/index.ts';
import type { Context } from '../../http/route.ts';
import { byKind, mapOf } from '../shared/maps.ts';
import { withRunIds } from '../shared/shapes.ts';

function groupData(data: ParticipantData | EmptyMap): object {
  const isQuorum = !Array.isArray(data) && data.required === '1';
  return isQuorum ? { ...data, required: true, quorum: '1' } : data;
}

/** In v9, `participants` is a map of users, and groups are listed separately. */
export function v9Summary({ participantsData, hasReviewer, ...shared }: ReviewSummary): object {
  const { users, groups } = byKind(Object.entries(participantsData));
  return {
    ...shared,
    participants: mapOf(users),
    reviewerGroups: mapOf(groups.map(([id, data]) => [id, groupData(data)])),
  };
}

export async function v9Review(
  ctx: Context,
  review: Review,
): Promise<{ review: object; transitions: object }> {
  const { transitions, ...view } = await withRunIds(ctx, presentReview(ctx, review));
  return { review: v9Summary(view), transitions };
}
