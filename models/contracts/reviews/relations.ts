// Where a committed change has got to, and which open reviews conflict with each other.
import { z } from 'zod';
import { type CallTable, event, IdParams } from '../primitives.ts';
import { MergeConflicts } from './readiness.ts';

declare module '../rooms.ts' {
  interface Snapshots {
    /** Keyed by depot. `mark` differs whenever an open review that the viewer sees has changed. */
    overlaps: { mark: string };
  }
}

export const relationLiveEvents = [event('overlaps.changed', { mark: z.string() })] as const;

/** The first few of `count`. One that `isCopy` has a cherry-pick, and not the change itself. */
const Holders = z.object({
  first: z.array(z.object({ name: z.string(), isCopy: z.boolean() })),
  count: z.int(),
});
export type Holders = z.infer<typeof Holders>;

/** The change's own branch comes first, and the oldest tag. */
export const Releases = z.object({ branches: Holders, tags: Holders });
export type Releases = z.infer<typeof Releases>;

export const Overlaps = z.object({
  reviews: z.array(z.object({ id: z.int(), title: z.string(), conflicts: MergeConflicts })),
  /** How many older reviews of the same files were not merged to find out. */
  unchecked: z.int(),
});
export type Overlaps = z.infer<typeof Overlaps>;

const releases = {
  summary: 'List the branches and tags that have a change, or a cherry-pick of it',
  internal: true,
  params: IdParams,
  reply: Releases,
} as const;

export const relationCalls = {
  'GET /changes/:id/releases': releases,
  'GET /reviews/:id/releases': releases,
  'GET /reviews/:id/overlaps': {
    summary: 'List the open reviews that a review would conflict with',
    internal: true,
    params: IdParams,
    reply: Overlaps,
  },
} satisfies CallTable;
