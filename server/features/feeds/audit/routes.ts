import { route } from '../../../http/route.ts';
import { listAudit } from './queries.ts';

export const auditRoutes = [
  route('GET /audit', async (ctx, { query }) => {
    const entries = await listAudit(ctx, query);
    return { entries, lastSeen: entries.at(-1)?.id ?? null };
  }),
];
