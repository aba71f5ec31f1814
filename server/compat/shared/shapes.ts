// The fields that every version of Swarm's API gives an entity, and Waggle's own replies lack.

import type { CommentView } from '../../../models/contracts/comments/comments.ts';
import type { ActivityView } from '../../../models/contracts/feeds/activity.ts';
import type { UserView } from '../../../models/contracts/people/users.ts';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { runsByVersion } from '../../features/automation/index.ts';
import type { Context } from '../../http/route.ts';
import { mapOf } from './maps.ts';

export async function withRunIds(ctx: Context, review: ReviewView): Promise<ReviewView> {
  const ids = await runsByVersion(ctx, review.id);
  const versions = review.versions.map((one, index) => ({ ...one, testRuns: ids[index] ?? [] }));
  return { ...review, versions };
}

/** A comment on a job has an empty context. */
export function swarmComment(comment: CommentView): object {
  return { ...comment, context: mapOf(Object.entries(comment.context)) };
}

/**
 * Waggle does not store when an account was last changed or used, so both get its creation time.
 */
export function swarmUser(user: UserView): Omit<Required<UserView>, 'unclaimed'> {
  const iso = new Date(user.created * 1000).toISOString();
  const date = `${iso.slice(0, 10).replaceAll('-', '/')} ${iso.slice(11, 19)}`;
  const unused = { jobView: null, password: null, authMethod: 'perforce', reviews: [] };
  return { ...user, update: date, access: date, ...unused };
}

function linkOf({ type, topic, details, change, url }: ActivityView): ActivityView['link'] {
  const { link, review, version } = details;
  const [, id] = topic.split('/');
  if (type === 'report') return link ?? url;
  if (type === 'project') return ['project', { project: id }];
  if (type === 'workflows') return ['workflows', { workflow: id }];
  if (details.job) return ['job', { job: id }];
  return review && type !== 'change' ? ['review', { review, version }] : ['change', { change }];
}

/** Activity that a program reported is returned as it was reported. */
export function swarmActivity(item: ActivityView): object {
  return {
    ...item,
    type: item.details.kind ?? item.type,
    action: item.details.did ?? item.action,
    link: linkOf(item),
    followers: item.streams.flatMap((stream) => /^personal-(.+)/.exec(stream)?.[1] ?? []),
  };
}
