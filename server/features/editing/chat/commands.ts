import type { ChatMessage } from '../../../../models/contracts/editing/chat.ts';
import { chatMessageTopic, reviewOfTopic } from '../../../../models/rules/topics.ts';
import { authorize, can, signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { eraseCopies } from '../../../core/erasure.ts';
import { NotFound } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { transact } from '../../../core/transact.ts';
import { transactOnReview } from '../../reviews/index.ts';
import { loadChatOwner } from './queries.ts';

export function addMessage(
  ctx: Context,
  topic: string,
  body: string,
): Promise<{ message: ChatMessage }> {
  async function store(tx: Transaction): Promise<{ message: ChatMessage }> {
    authorize(tx.actor, 'comment.add', await loadChatOwner(tx, topic));
    const id = await nextId(tx, 'chatMessage');
    const message = { id, topic, user: signedIn(tx.actor), body, time: now() };
    await tx.db.chatMessages.insert(message);
    await tx.record({ type: 'chat.added', data: { message } });
    return { message };
  }
  const review = reviewOfTopic(topic);
  return review ? transactOnReview(ctx, review, store) : transact(ctx, store);
}

export function eraseMessage(ctx: Context, id: number): Promise<void> {
  return transact(ctx, async (tx) => {
    const message = await tx.db.chatMessages.findOne({ id });
    if (!message) throw new NotFound(`There is no chat message ${id}.`);
    const { depot } = await loadChatOwner(tx, message.topic);
    const written = { depot, user: message.user };
    if (!can(tx.actor, 'comment.redact', written)) authorize(tx.actor, 'comment.delete', written);
    await tx.db.chatMessages.delete({ id });
    await eraseCopies(tx, [chatMessageTopic(id)]);
    await tx.record({ type: 'chat.removed', data: { topic: message.topic, id } });
  });
}
