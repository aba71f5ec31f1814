import { HOUR } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { backfillTask, planBackfill } from './backfill.ts';
import { eraseFacts, insightProjection } from './projection.ts';
import { insightRoutes } from './routes.ts';

export const insights = {
  owns: ['reviewFacts'],
  routes: insightRoutes,
  projection: insightProjection,
  preload: ({ db }, reviews) => db.reviewFacts.preload(reviews),
  tasks: { 'insights.backfill': backfillTask },
  periodicJobs: [{ everySeconds: HOUR, run: planBackfill }],
  erase: eraseFacts,
} satisfies Feature;
