import type { ActivityFilter, ActivityPage } from '../../../models/contracts/activity.ts';
import { MAX_PAGE } from '../../../models/rules/rooms.ts';
import { authorize } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';
import { loadReview } from '../reviews/index.ts';
import { loadUser } from '../users/index.ts';

const DEFAULT_PAGE = 100;

/** Refuses a stream that does not exist, or that the actor may not see. */
export async function checkStream(ctx: Context, stream: string): Promise<void> {
  authorize(ctx.actor, 'site.view');
  if (stream === 'global') return;

  const review = /^review-([1-9]\d*)$/.exec(stream)?.[1];
  if (review && (await loadReview(ctx, Number(review)))) return;
  const user = /^(?:user|personal)-(.+)$/.exec(stream)?.[1];
  if (user && (await loadUser(ctx, user)).id === user) return;
  throw new NotFound(`There is no stream ${stream}.`);
}

/** Newest first. */
export async function listActivity(ctx: Context, filter: ActivityFilter): Promise<ActivityPage> {
  const { stream = 'global', type, after, max = DEFAULT_PAGE } = filter;
  await checkStream(ctx, stream);
  const activity = await ctx.db.activity.find(
    {
      ...(stream !== 'global' && { streams: stream }),
      ...(type && { type }),
      ...(after && { id: { $lt: after } }),
    },
    { sort: { id: -1 }, limit: Math.min(max, MAX_PAGE) },
  );
  return { activity, lastSeen: activity.at(-1)?.id ?? null };
}
