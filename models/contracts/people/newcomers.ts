// People whom the OpenID Connect provider knows, and who wait for an administrator to admit them.
import { z } from 'zod';
import { type CallTable, event, IdParams, Nothing, Time } from '../primitives.ts';
import { Users } from './users.ts';

export const Newcomer = z.object({
  id: z.int(),
  /** Their user name at the provider. */
  name: z.string(),
  fullName: z.string().nullable(),
  email: z.string().nullable(),
  /** Whether the provider vouches for the address. */
  isVerified: z.boolean(),
  /** The imported account that they would get. */
  claims: z.string().optional(),
  asked: Time,
});
export type Newcomer = z.infer<typeof Newcomer>;

const Newcomers = z.object({ newcomers: z.array(Newcomer) });

declare module '../rooms.ts' {
  interface Snapshots {
    /** Oldest first. */
    newcomers: z.infer<typeof Newcomers>;
  }
}

export const newcomerEvents = [
  event('newcomer.added', { newcomer: Newcomer }),
  event('newcomer.removed', { newcomer: Newcomer }),
] as const;

export const newcomerCalls = {
  'GET /newcomers': {
    summary: 'List who waits for an account, oldest first',
    internal: true,
    reply: Newcomers,
  },
  'POST /newcomers/:id/admit': {
    summary: 'Give a newcomer an account',
    internal: true,
    grantsAccess: true,
    params: IdParams,
    reply: Users,
  },
  'DELETE /newcomers/:id': {
    summary: 'Turn a newcomer away',
    internal: true,
    params: IdParams,
    reply: Nothing,
  },
} satisfies CallTable;
