import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { SavedDraft } from '../../../../models/contracts/comments/drafts.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { loadCommentTarget } from '../comments/index.ts';

/** The actor's own, oldest first. A visitor has none. */
export async function draftsOn(ctx: Context, asked: Topic): Promise<SavedDraft[]> {
  const { topic } = await loadCommentTarget(ctx, asked);
  const user = ctx.actor.id;
  return user === null ? [] : ctx.db.drafts.find({ user, topic }, { sort: { order: 1 } });
}

/** Someone else's draft does not exist, even for an administrator. */
export async function loadDraft(ctx: Context, id: string): Promise<SavedDraft> {
  const draft = await ctx.db.drafts.findOne({ id, user: signedIn(ctx.actor) });
  if (!draft) throw new NotFound('You have no such draft. It may be published or discarded.');
  await loadCommentTarget(ctx, draft.topic);
  return draft;
}
