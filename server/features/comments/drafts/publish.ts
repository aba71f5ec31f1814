import type {
  Comment,
  CommentContext,
  Topic,
} from '../../../../models/contracts/comments/comments.ts';
import type {
  Finish,
  Publication,
  SavedDraft,
} from '../../../../models/contracts/comments/drafts.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { BadRequest, Conflict, invalidField } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';
import { storeVerdict, storeVote } from '../../reviews/index.ts';
import {
  generalContext,
  loadCommentTarget,
  storeComment,
  transactOnTopic,
} from '../comments/index.ts';
import { removeDrafts } from './commands.ts';
import { draftsOn } from './queries.ts';

const VOTES = { approve: 'up', requestChanges: 'down' } as const;

/** Refuses to publish the same drafts twice, which would store the summary twice. */
function chosen(drafts: SavedDraft[], ids: readonly string[] | undefined): SavedDraft[] {
  if (!ids) return drafts;
  const named = drafts.filter(({ id }) => ids.includes(id));
  if (named.length < new Set(ids).size) {
    throw new Conflict('One of these drafts is already published or discarded.');
  }
  return named;
}

/** A reply whose comment was deleted meanwhile starts a thread in the same place. */
async function contextNow(tx: Transaction, { context }: SavedDraft): Promise<CommentContext> {
  const { comment: parent, ...place } = context;
  return parent && (await tx.db.comments.findOne({ id: parent })) ? context : place;
}

interface Ending {
  /** Without drafts there would be nothing to do. */
  needsDrafts: boolean;
  reopen?: boolean;
  /** The summary goes with an approval. */
  isNote?: boolean;
  attachments?: number[];
  /** What else is stored on a review, after the comments. */
  judge?(tx: Transaction, review: number): Promise<unknown>;
}

/** Turns drafts into comments, and adds the summary and the vote, in one transaction. */
async function publish(
  ctx: Context,
  asked: Topic,
  { drafts: ids, summary = '', version }: Omit<Publication, 'vote'>,
  { needsDrafts, reopen, isNote, attachments, judge }: Ending,
): Promise<Comment[]> {
  checkTextSize('summary', summary, ctx.app.settings.limits.text_bytes);
  const target = await loadCommentTarget(ctx, asked);
  const { topic, review } = target;
  authorize(ctx.actor, 'comment.add', target);
  if (judge && review === null) throw invalidField('vote', 'Only a review takes votes.');

  // The reply kept for a retry holds the comments' ids, and none of their text.
  const { published } = await transactOnTopic(ctx, topic, async (tx) => {
    const drafts = chosen(await draftsOn(tx, topic), ids);
    if (needsDrafts && drafts.length === 0)
      throw new BadRequest('You have no drafts here to publish.');

    const comments: Comment[] = [];
    for (const draft of drafts) {
      const context = await contextNow(tx, draft);
      comments.push(await storeComment(tx, target, { ...draft, context, reopen, quiet: false }));
    }
    if (summary.trim() !== '' || attachments?.length) {
      const context = generalContext(target, version);
      comments.push(
        await storeComment(tx, target, {
          body: summary,
          attachments,
          context,
          isNote,
          quiet: false,
        }),
      );
    }
    if (review !== null) await judge?.(tx, review);
    if (drafts.length > 0) await removeDrafts(tx, topic, drafts);
    return { published: comments.map(({ id }) => id) };
  });
  return ctx.db.comments.find({ id: { $in: published } }, { sort: { id: 1 } });
}

export function publishDrafts(ctx: Context, topic: Topic, input: Publication): Promise<Comment[]> {
  const { vote, version } = input;
  return publish(ctx, topic, input, {
    needsDrafts: true,
    isNote: vote === 'up',
    judge: vote && ((tx, review) => storeVote(tx, review, { vote, version })),
  });
}

/** The app's way: replies reopen their threads, and a verdict is a vote and a change of state. */
export function finishReview(ctx: Context, topic: Topic, input: Finish): Promise<Comment[]> {
  const { verdict, version, summary = '', attachments = [] } = input;
  const hasSummary = summary.trim() !== '' || attachments.length > 0;
  const vote = verdict === 'comment' ? undefined : VOTES[verdict];
  return publish(ctx, topic, input, {
    needsDrafts: !vote && !hasSummary,
    reopen: true,
    isNote: vote === 'up',
    attachments,
    judge: vote && ((tx, review) => storeVerdict(tx, review, { vote, version })),
  });
}
