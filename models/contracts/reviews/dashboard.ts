import { z } from 'zod';
import { blankable, type CallTable, event, Id } from '../primitives.ts';
import { Condition } from './readiness.ts';
import { ReviewSummary } from './reviews.ts';

export const ReviewRole = z.enum(['author', 'reviewer', 'required_reviewer', 'moderator']);
export type ReviewRole = z.infer<typeof ReviewRole>;

/** An open review that concerns the viewer. */
export const DashboardEntry = ReviewSummary.extend({
  roles: z.array(ReviewRole),
  blockers: z.array(Condition),
});
export type DashboardEntry = z.infer<typeof DashboardEntry>;

declare module '../rooms.ts' {
  interface Snapshots {
    /** Newest first. */
    dashboard: { reviews: DashboardEntry[] };
    /** The ids of the reviews where it is one user's turn, in rising order. */
    turns: { reviews: number[] };
  }
}

export const dashboardLiveEvents = [
  /** `review` is null if it does not concern the viewer, or no longer does. */
  event('dashboard.updated', { id: z.int(), review: DashboardEntry.nullable() }),
  event('turn.passed', { review: z.int(), isYours: z.boolean() }),
] as const;

export const dashboardCalls = {
  'GET /reviews/dashboard': {
    summary: 'List the open reviews that concern you, latest update first',
    query: z.object({ max: blankable(Id) }),
    reply: z.object({
      reviews: z.array(DashboardEntry),
      totalCount: z.int(),
      lastSeen: z.int().nullable(),
      projectsForUser: z.array(z.string()),
    }),
  },
} satisfies CallTable;
