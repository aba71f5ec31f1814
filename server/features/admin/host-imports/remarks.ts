// Makes comments of what was said on a pull request.
import type {
  Comment,
  CommentContext,
  ContextInput,
} from '../../../../models/contracts/comments/comments.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { lastVersionToRead } from '../../../../models/rules/reviews/reviews.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { InvalidInput, NotFound } from '../../../core/errors.ts';
import {
  loadCommentTarget,
  resolveContext,
  storeImportedComment,
  updateImportedComment,
} from '../../comments/index.ts';
import { countImportedComments, loadReview, transactOnReview } from '../../reviews/index.ts';
import type { LinePlace, Remark } from './hosts/host.ts';
import { findItem, REMARK_KEY, saveItem } from './items.ts';
import { accountOf } from './people.ts';
import type { Run } from './run.ts';

const AT_ONCE = 50;
const QUOTED_LINES = 5;

interface Placed {
  remark: Remark;
  user: string;
  body: string;
  context: CommentContext;
}

function contextIn(ctx: Context, { id }: Review, input: ContextInput): Promise<CommentContext> {
  return loadCommentTarget(ctx, `reviews/${id}`).then((target) =>
    resolveContext(ctx, target, input),
  );
}

function linesOfHunk(hunk: string): string[] {
  return hunk
    .trimEnd()
    .split('\n')
    .filter((line) => !/^(@@|\\)/.test(line));
}

/** Null unless that version is here, and its line reads as the host says that it did. */
async function onItsLine(
  ctx: Context,
  review: Review,
  { commit, path, side, line, startLine, hunk }: LinePlace,
): Promise<CommentContext | null> {
  const version = review.versions.findIndex((one) => one.commit === commit) + 1;
  if (version === 0) return null;
  const lines =
    side === 'left'
      ? { leftLine: line ?? undefined }
      : { rightLine: line ?? undefined, startLine: startLine ?? undefined };
  const context = await contextIn(ctx, review, { version, file: path, ...lines }).catch(
    (error: unknown) => {
      if (error instanceof NotFound || error instanceof InvalidInput) return null;
      throw error;
    },
  );
  const bare = (text = ''): string => text.slice(1).replace(/[^!-~]/g, '');
  const [theirs, ours] = [linesOfHunk(hunk).at(-1), context?.content?.at(-1)];
  // A very long line is stored cut short.
  return !line ||
    !theirs ||
    (ours !== undefined &&
      bare(theirs).startsWith(bare(ours)) &&
      (bare(ours) !== '' || bare(theirs) === ''))
    ? context
    : null;
}

function quoted({ path, line, hunk }: LinePlace): string {
  const code = linesOfHunk(hunk)
    .slice(-QUOTED_LINES)
    .map((text) => `    ${text}`);
  return [`On \`${path}${line ? `:${line}` : ''}\``, code.join('\n')].filter(Boolean).join('\n\n');
}

/** A remark whose line cannot be found is about the whole review, and quotes its code. */
async function place(
  run: Run,
  review: Review,
  remark: Remark,
): Promise<Placed & { isAdrift: boolean }> {
  const { ctx } = run;
  const onLine = remark.place && (await onItsLine(ctx, review, remark.place));
  const isAdrift = remark.place !== undefined && !onLine && !remark.answers;
  const text = isAdrift && remark.place ? `${quoted(remark.place)}\n\n${remark.body}` : remark.body;
  const spokenOn = review.versions.findLastIndex(({ time }) => time <= remark.time) + 1;
  const version = Math.min(spokenOn || 1, lastVersionToRead(review));
  return {
    remark,
    user: await accountOf(run, remark.author),
    body: truncate(text, ctx.app.settings.limits.text_bytes),
    context: onLine || (await contextIn(ctx, review, { version })),
    isAdrift,
  };
}

async function store(
  tx: Transaction,
  { id, depot }: Review,
  { remark, user, body, context }: Placed,
): Promise<void> {
  const flags: Comment['flags'] = remark.isResolved ? ['closed'] : [];
  const known = await findItem(tx, depot, remark.key);
  if (known?.id) return updateImportedComment(tx, known.id, { body, flags });

  const answered = remark.answers ? (await findItem(tx, depot, remark.answers))?.id : undefined;
  const parent = answered ? await tx.db.comments.findOne({ id: answered }) : null;
  const comment = await storeImportedComment(tx, {
    topic: `reviews/${id}`,
    depot,
    user,
    body,
    context: parent ? { ...parent.context, comment: parent.id } : context,
    flags: parent?.flags ?? flags,
    time: remark.time,
  });
  await saveItem(tx, { scope: depot, key: remark.key, id: comment.id });
}

/** Someone here may have answered them, so they stay. */
async function noteDeleted(
  { ctx: { db }, depot }: Run,
  review: number,
  said: readonly Remark[],
): Promise<string[]> {
  const here = await db.comments.distinct('id', {
    topic: `reviews/${review}`,
    imported: true,
    erased: null,
  });
  const kept = said.map(({ key }) => key);
  const gone = await db.importedItems.find({
    id: { $in: here },
    scope: depot,
    key: { $regex: REMARK_KEY, $nin: kept },
  });
  return gone.map(({ id }) => `Comment ${id} was deleted at the host, and is still here.`);
}

/** Returns what was left out. */
export async function importRemarks(
  run: Run,
  id: number,
  remarks: readonly Remark[],
): Promise<string[]> {
  const review = await loadReview(run.ctx, id);
  const said = remarks
    .filter(({ body }) => body !== '')
    .sort((one, other) => one.time - other.time);
  let adrift = 0;
  for (let start = 0; start < said.length; start += AT_ONCE) {
    const batch: Placed[] = [];
    for (const remark of said.slice(start, start + AT_ONCE)) {
      const { isAdrift, ...placed } = await place(run, review, remark);
      batch.push(placed);
      adrift += Number(isAdrift);
    }
    await transactOnReview(run.ctx, id, async (tx, current) => {
      for (const placed of batch) await store(tx, review, placed);
      await countImportedComments(
        tx,
        current,
        batch.map(({ user }) => user),
      );
    });
  }
  const threads = adrift === 1 ? 'One thread is' : `${adrift} threads are`;
  const moved = `${threads} on code that is gone, and so on the review, with that code quoted.`;
  return [...(adrift > 0 ? [moved] : []), ...(await noteDeleted(run, id, said))];
}
