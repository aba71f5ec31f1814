import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { threadsOf } from '../../../../models/rules/comments/threads.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import { plainActor } from '../../../access/plain-actor.ts';
import { can, signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { findReview, loadReview } from '../../reviews/index.ts';

const MAX_ASSIGNMENTS = 200;

/** The enabled service accounts that can see a review. */
export async function agentsOf(ctx: Context, id: number): Promise<string[]> {
  const review = await loadReview(ctx, id);
  const { directory } = ctx.actor;
  return [...directory.serviceAccounts]
    .filter((agent) => !directory.disabled.has(agent))
    .filter((agent) => can(plainActor(directory, agent), 'review.view', review))
    .sort();
}

/** The first comments of the actor's unresolved threads in open reviews, unless it wrote the last reply. */
export async function waitingThreads(ctx: Context, review?: number): Promise<Comment[]> {
  const agent = signedIn(ctx.actor);
  const roots = await ctx.db.comments.find(
    {
      assignee: agent,
      flags: { $ne: 'closed' },
      taskState: { $ne: 'verified' },
      ...(review && { topic: `reviews/${review}` as const }),
    },
    { sort: { id: -1 }, limit: MAX_ASSIGNMENTS },
  );
  const waiting: Comment[] = [];
  for (const topic of new Set(roots.map((root) => root.topic))) {
    const found = await findReview(ctx, reviewOfTopic(topic) ?? 0);
    if (!found || tabOf(found) === 'closed') continue;
    const threads = threadsOf(await ctx.db.comments.find({ topic }, { sort: { id: 1 } }));
    for (const { root, replies } of threads) {
      if (roots.some(({ id }) => id === root.id) && replies.at(-1)?.user !== agent)
        waiting.push(root);
    }
  }
  return waiting;
}
