import { z } from 'zod';

/** A change to some work that its own events cannot convey: to who sees it, or to its branch. */
export const WorkChange = z.object({
  /** The first three have another audience now. */
  kind: z.enum(['reviews', 'changes', 'edits', 'erasure', 'retarget']),
  /** Empty for changes and edits. */
  reviews: z.array(z.int()),
});
export type WorkChange = z.infer<typeof WorkChange>;
