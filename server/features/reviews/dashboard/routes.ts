import { insidersOf } from '../../../../models/rules/people/projects.ts';
import { route } from '../../../http/route.ts';
import { listEntries } from './entries.ts';

export const dashboardRoutes = [
  route('GET /reviews/dashboard', async (ctx, { query }) => {
    const { id: user, directory } = ctx.actor;
    const entries = await listEntries(ctx);
    const reviews = entries.slice(0, query.max);
    const projects = directory.liveProjects.filter((one) =>
      directory.includes(insidersOf(one), user),
    );
    return {
      reviews,
      totalCount: entries.length,
      lastSeen: reviews.at(-1)?.id ?? null,
      projectsForUser: projects.map(({ id }) => id),
    };
  }),
];
