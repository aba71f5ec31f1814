import { z } from 'zod';
import {
  ActivityFilter,
  type ActivityView,
  Report,
} from '../../../models/contracts/feeds/activity.ts';
import { blankable, Flag } from '../../../models/contracts/primitives.ts';
import { basePath } from '../../core/address.ts';
import { listActivity, reportActivity, withCommentCounts } from '../../features/feeds/index.ts';
import { listUsers } from '../../features/people/index.ts';
import { type Context, routeWith } from '../../http/route.ts';
import { asHtml } from '../shared/markdown.ts';
import { swarmActivity } from '../shared/shapes.ts';

const Query = ActivityFilter.extend({ type: blankable(z.string()), disableHtml: blankable(Flag) });

async function inV9Shape(ctx: Context, items: ActivityView[], isPlain = true): Promise<object[]> {
  const ids = items.flatMap(({ user, behalfOf }) => [user, behalfOf ?? '']);
  const users = await listUsers(ctx, { ids: [...new Set(ids)] });
  const names = new Map(users.map(({ id, fullName }) => [id, fullName]));
  return (await withCommentCounts(ctx, items)).map((item) => ({
    ...swarmActivity(item),
    description: isPlain ? item.description : asHtml(item.description),
    date: new Date(item.time * 1000).toISOString().replace('.000Z', '+00:00'),
    url: item.details.link ?? basePath(ctx.app.settings) + item.url,
    comments: item.comments,
    projectList: item.projects,
    userExists: names.has(item.user),
    userFullName: names.get(item.user) ?? item.user,
    behalfOfExists: names.has(item.behalfOf ?? ''),
    behalfOfFullName: names.get(item.behalfOf ?? '') ?? item.behalfOf,
  }));
}

export const activityRoutes = [
  routeWith('GET /activity', { summary: 'List activity', query: Query }, async (ctx, { query }) => {
    const { type: kind, disableHtml, ...filter } = query;
    const { activity, lastSeen } = await listActivity(ctx, { ...filter, kind, anyStream: true });
    return { activity: await inV9Shape(ctx, activity, disableHtml), lastSeen };
  }),

  routeWith(
    'POST /activity',
    { summary: 'Report activity', body: Report },
    async (ctx, { body }) => {
      const [activity] = await inV9Shape(ctx, [await reportActivity(ctx, body)]);
      return { activity };
    },
  ),
];
