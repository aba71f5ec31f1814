import { z } from 'zod';
import { ReviewState } from './reviews.ts';

/** What another host says of a review, apart from its code and its comments. */
export const ImportedFacts = z.object({
  head: z.string(),
  branch: z.string(),
  description: z.string(),
  state: ReviewState,
  draft: z.boolean(),
  labels: z.array(z.string()),
  reviewers: z.array(z.string()),
  /** Each person's latest. */
  votes: z.array(z.object({ user: z.string(), value: z.literal([1, -1]), commit: z.string() })),
});
export type ImportedFacts = z.infer<typeof ImportedFacts>;
