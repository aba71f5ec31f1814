import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import type { WallItem } from '../../../../models/contracts/feeds/wall.ts';
import { HELD, nameOfWall, type WallScope } from '../../../../models/rules/feeds/wall.ts';
import { titleOf } from '../../../../models/rules/feeds/wall-reviews.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { inStream } from '../activity/index.ts';
import { loadUserSummaries } from './user-summaries.ts';

/** An item about a comment quotes it. A wall names the review instead. */
async function titleFor({ db }: Context, { details, description }: Activity): Promise<string> {
  if (details.comment === undefined) return titleOf(description);
  const review = details.review && (await db.wallReviews.findOne({ id: details.review }));
  return review ? review.title : '';
}

async function presentItem(ctx: Context, activity: Activity): Promise<WallItem> {
  const { id, type, action, change, time, user, behalfOf, details } = activity;
  const summaryOf = await loadUserSummaries(ctx, behalfOf ? [user, behalfOf] : [user]);
  return {
    id,
    type,
    action,
    change,
    time,
    review: details.review,
    commit: details.commit,
    job: details.job,
    name: details.name,
    did: details.did,
    count: details.count,
    user: summaryOf(user),
    behalfOf: behalfOf ? summaryOf(behalfOf) : null,
    title: await titleFor(ctx, activity),
  };
}

export async function listItems(ctx: Context, scope: WallScope): Promise<WallItem[]> {
  const { query, hint } = inStream(nameOfWall(scope));
  const found = await ctx.db.activity.find(
    {
      ...visibleTo(ctx.actor),
      ...query,
      // The stream keeps the items of a review that has since moved to another project.
      ...(scope.kind === 'project' && { 'projects.id': scope.id }),
    },
    { hint, sort: { id: -1 }, limit: HELD.activity },
  );
  const items: WallItem[] = [];
  for (const activity of found) items.push(await presentItem(ctx, activity));
  return items;
}

export async function addWallItem(tx: Transaction, added: Activity): Promise<void> {
  const { streams, topic, depot, projects } = added;
  const walls = ['global', ...streams.filter((stream) => /^(project|group)-/.test(stream))];
  const item = await presentItem(tx, added);
  const activity = { topic, depot, projects };
  await tx.record({ type: 'wallItem.added', data: { walls, activity, item } });
}
