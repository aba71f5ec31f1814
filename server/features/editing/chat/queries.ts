import type { ChatMessage } from '../../../../models/contracts/editing/chat.ts';
import type { Paging } from '../../../../models/contracts/primitives.ts';
import { MAX_PAGE } from '../../../../models/rules/rooms.ts';
import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import type { Context } from '../../../core/context.ts';
import { loadReview } from '../../reviews/index.ts';
import { loadWritableEdit } from '../edits/index.ts';

const DEFAULT_PAGE = 500;

/** A review's chat is as visible as its comments, and an edit's as its text. */
export function loadChatOwner(ctx: Context, topic: string): Promise<{ depot: string }> {
  const review = reviewOfTopic(topic);
  return review ? loadReview(ctx, review) : loadWritableEdit(ctx, topic.slice('edits/'.length));
}

/** Newest first. */
export async function listMessages(
  ctx: Context,
  topic: string,
  { max = DEFAULT_PAGE, after }: Paging = {},
): Promise<ChatMessage[]> {
  await loadChatOwner(ctx, topic);
  const filter = { topic, ...(after && { id: { $lt: after } }) };
  return ctx.db.chatMessages.find(filter, { sort: { id: -1 }, limit: Math.min(max, MAX_PAGE) });
}
