import { z } from 'zod';
import { STRATEGIES } from '../constants.ts';

/** How a review reaches its branch. Each but `squash` keeps its commits apart. */
export const Strategy = z.enum(STRATEGIES);
export type Strategy = z.infer<typeof Strategy>;
