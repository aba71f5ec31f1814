import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { ActivityAction, ActivityView } from '../../../../models/contracts/feeds/activity.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';

export type Entry = { key: string; time: number } & (
  | { version: ReviewView['versions'][number] }
  | { comment: Comment }
  | { item: ActivityView }
);

/** The review's own versions and comments say these, and say them as they stand now. */
const SAID_ELSEWHERE: ActivityAction[] = [
  'updated files in',
  'rebased',
  'changed target of',
  'committed',
  'commented on',
  'commented on the description for',
  'replied to a comment on',
];

const NOISE: ActivityAction[] = [
  'edited a comment on',
  'liked a comment on',
  'disabled notifications on',
  're-enabled notifications on',
  'running tests for',
];

/** All that has happened to a review, oldest first. */
export function entriesOf(
  { versions }: Pick<ReviewView, 'versions'>,
  comments: readonly Comment[],
  activity: readonly ActivityView[],
): Entry[] {
  const items = activity.toSorted((one, other) => one.id - other.id);
  // Times are whole seconds. Within one, the order of the activity decides.
  const rankOf = (find: (item: ActivityView) => boolean): number => {
    const index = items.findIndex(find);
    return index === -1 ? items.length : index;
  };
  const firstOfComment = new Map(
    items.map(({ details }, rank) => [details.comment, rank] as const).reverse(),
  );
  const firstRequest = items.find(({ action }) => action === 'requested');
  const isShown = (item: ActivityView): boolean =>
    ![...SAID_ELSEWHERE, ...NOISE].includes(item.action) &&
    (item !== firstRequest || item.time > (versions[0]?.time ?? 0) + 1);

  const ranked = [
    ...versions.map((version) => ({
      key: `version ${version.rev}`,
      time: version.time,
      version,
      rank: version.rev === 1 ? -1 : rankOf(({ details }) => details.version === version.rev),
    })),
    ...items.flatMap((item, rank) =>
      isShown(item) ? [{ key: `item ${item.id}`, time: item.time, item, rank }] : [],
    ),
    ...comments.map((comment) => ({
      key: `comment ${comment.id}`,
      time: comment.time,
      comment,
      rank: firstOfComment.get(comment.id) ?? items.length,
    })),
  ];
  return ranked.sort((one, other) => one.time - other.time || one.rank - other.rank);
}
