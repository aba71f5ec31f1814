import { randomUUID } from 'node:crypto';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type {
  DraftEdit,
  NewDraft,
  SavedDraft,
} from '../../../../models/contracts/comments/drafts.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { holdForDraft } from '../attachments/index.ts';
import {
  checkContent,
  loadCommentTarget,
  resolveContext,
  transactOnTopic,
} from '../comments/index.ts';
import { draftsOn, loadDraft } from './queries.ts';

/** They are published in one transaction, which must stay short. */
const MAX_DRAFTS = 200;

/** Returns the draft under the key `draft`, by which erasing finds the reply kept for a retry. */
async function announce(tx: Transaction, draft: SavedDraft): Promise<{ draft: SavedDraft }> {
  await tx.record({ type: 'draft.saved', data: { draft } });
  return { draft };
}

export async function saveDraft(ctx: Context, topic: Topic, input: NewDraft): Promise<SavedDraft> {
  checkContent(ctx, input.body, input.attachments);
  const target = await loadCommentTarget(ctx, topic);
  authorize(ctx.actor, 'comment.add', target);
  const context = await resolveContext(ctx, target, input.context);

  const saved = await transactOnTopic(ctx, target.topic, async (tx) => {
    const others = await draftsOn(tx, target.topic);
    if (others.length >= MAX_DRAFTS) {
      throw new Conflict(`You have ${MAX_DRAFTS} drafts here. Publish them before you add more.`);
    }
    const attachmentDetails = await holdForDraft(tx, [], input.attachments ?? []);
    const draft: SavedDraft = {
      id: randomUUID(),
      topic: target.topic,
      depot: target.depot,
      user: signedIn(tx.actor),
      order: (others.at(-1)?.order ?? 0) + 1,
      body: input.body,
      context,
      taskState: input.taskState ?? 'comment',
      attachments: attachmentDetails.map(({ id }) => id),
      attachmentDetails,
      edits: 0,
    };
    await tx.db.drafts.insert(draft);
    return announce(tx, draft);
  });
  return saved.draft;
}

async function contextAfter(
  ctx: Context,
  { topic, context }: SavedDraft,
  { range }: DraftEdit,
): Promise<SavedDraft['context'] | undefined> {
  if (!range) return undefined;
  const { file, version, comment, message } = context;
  return resolveContext(ctx, await loadCommentTarget(ctx, topic), {
    file,
    version,
    comment,
    message,
    ...range,
  });
}

export async function editDraft(ctx: Context, id: string, edit: DraftEdit): Promise<SavedDraft> {
  const found = await loadDraft(ctx, id);
  const context = await contextAfter(ctx, found, edit);

  const saved = await transactOnTopic(ctx, found.topic, async (tx) => {
    const current = await loadDraft(tx, id);
    if (edit.edits !== undefined && edit.edits !== current.edits) {
      throw new Conflict('The draft was edited elsewhere meanwhile.');
    }
    const wanted = edit.attachments ?? current.attachments;
    checkContent(tx, edit.body ?? current.body, wanted);
    const attachmentDetails = await holdForDraft(tx, current.attachments, wanted);
    const draft: SavedDraft = {
      ...current,
      body: edit.body ?? current.body,
      context: context ?? current.context,
      taskState: edit.taskState ?? current.taskState,
      attachments: attachmentDetails.map((attachment) => attachment.id),
      attachmentDetails,
      edits: current.edits + 1,
    };
    await tx.db.drafts.replace({ id }, draft);
    return announce(tx, draft);
  });
  return saved.draft;
}

export async function removeDrafts(
  tx: Transaction,
  topic: Topic,
  drafts: readonly SavedDraft[],
): Promise<void> {
  const ids = drafts.map(({ id }) => id);
  await tx.db.drafts.delete({ id: { $in: ids } });
  await tx.record({ type: 'drafts.removed', data: { topic, user: signedIn(tx.actor), ids } });
}

export async function discardDraft(ctx: Context, id: string): Promise<void> {
  const { topic } = await loadDraft(ctx, id);
  await transactOnTopic(ctx, topic, async (tx) => {
    const draft = await loadDraft(tx, id);
    await holdForDraft(tx, draft.attachments, []);
    await removeDrafts(tx, topic, [draft]);
  });
}
