import { z } from 'zod';
import { Affected } from '../people/projects.ts';
import { type CallTable, event, IdParams } from '../primitives.ts';
import { Presentation } from './presence.ts';

/** "Review now?", from one person to another. */
export const Ask = z.object({
  id: z.string(),
  review: z.int(),
  from: z.string(),
  to: z.string(),
  state: z.enum(['asked', 'joined', 'declined']),
});
export type Ask = z.infer<typeof Ask>;

export const AskView = Ask.extend({ title: z.string() });
export type AskView = z.infer<typeof AskView>;

declare module '../rooms.ts' {
  interface Snapshots {
    /** What one user is invited to, and the questions that they have asked. Being in it is being online. */
    invites: { presentations: Presentation[]; asks: AskView[] };
  }
}

export const inviteEvents = [
  event('ask.updated', { ask: AskView, depot: z.string(), projects: z.array(Affected) }),
] as const;

export const inviteLiveEvents = [
  event('ask.updated', { ask: AskView }),
  event('presentation.changed', { presentation: Presentation }),
] as const;

const reply = z.object({ ask: AskView });

export const inviteCalls = {
  'GET /reviews/:id/online': {
    summary: "List a review's reviewers who are online",
    internal: true,
    params: IdParams,
    reply: z.object({ users: z.array(z.string()) }),
  },
  'POST /reviews/:id/asks': {
    summary: 'Ask a reviewer who is online to review now',
    internal: true,
    params: IdParams,
    body: z.object({ user: z.string().max(200) }),
    reply,
  },
  'POST /reviews/:id/asks/answer': {
    summary: 'Join or decline, after being asked to review now',
    internal: true,
    params: IdParams,
    body: z.object({ state: Ask.shape.state.exclude(['asked']) }),
    reply: z.object({ asks: z.array(AskView) }),
  },
} satisfies CallTable;
