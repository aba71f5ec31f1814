import { z } from 'zod';

/** How a review reaches its branch. Each but `squash` keeps its commits apart. */
export const Strategy = z.enum(['squash', 'rebase', 'merge', 'fast-forward']);
export type Strategy = z.infer<typeof Strategy>;
