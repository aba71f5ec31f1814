import { z } from 'zod';
import { type CallTable, Nothing } from '../primitives.ts';
import { UserParams } from './users.ts';

/** Someone or something whose activity can be followed. */
export const Followed = z.object({ type: z.enum(['user', 'project']), id: z.string() });
export type Followed = z.infer<typeof Followed>;

export const Follow = Followed.extend({ follower: z.string() });
export type Follow = z.infer<typeof Follow>;

const Followers = z.object({ followers: z.array(z.string()) });

export const followCalls = {
  'GET /followers/:type/:id': {
    summary: 'List who follows a user or a project',
    params: Followed,
    reply: Followers,
  },
  'POST /followers/:type/:id': {
    summary: 'Follow a user or a project',
    params: Followed,
    reply: Followers,
  },
  'DELETE /followers/:type/:id': {
    summary: 'Stop following a user or a project',
    params: Followed,
    reply: Followers,
  },
  'GET /users/:id/following': {
    summary: 'List whom and what a user follows',
    params: UserParams,
    reply: z.object({ following: z.array(Followed) }),
  },
  'POST /users/:id/unfollowall': {
    summary: 'Make a user stop following everyone and everything',
    params: UserParams,
    reply: Nothing,
  },
} satisfies CallTable;
