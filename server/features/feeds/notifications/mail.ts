// A mail's text is written when it is sent, so it has nothing that was erased or hidden meanwhile.

import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import type { CalledOff } from '../../../../models/contracts/reviews/readiness.ts';
import { targetInWords } from '../../../../models/rules/feeds/activity-target.ts';
import { isGroup } from '../../../../models/rules/people/principals.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { type Block, deliver, type Letter, MAIL_TASK } from '../../../mail/index.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import { listFor, readersAmong } from './recipients.ts';
import { nameOf, titleOf } from './subjects.ts';
import { footerFor } from './unsubscribe.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    /** `to` is a principal. The items of activity are one person's, on one topic. */
    'mail.notification': { to: string; items: number[] };
  }
}

const QUOTE_LENGTH = 10_000;
const LINE_LENGTH = 300;

const CALL_OFFS: Record<CalledOff['reason'], string> = {
  versionAdded: 'added a version',
  moved: 'changed its state',
  commitFailed: 'could not commit it',
  byHand: 'called it off',
  changed: 'changed the review',
};

function sentenceOf(sender: string, item: Activity): string {
  const { action, details } = item;
  const target = targetInWords(item);
  if (details.reason)
    return `The commit of ${target} will not happen: ${sender} ${CALL_OFFS[details.reason]}.`;
  if (action.endsWith('tests for')) return `${details.name} ${action.split(' ')[0]} for ${target}.`;
  return `${sender} ${action.replace('an issue', 'a task')} ${target}.`;
}

async function blocksOf(ctx: Context, sender: string, item: Activity): Promise<Block[]> {
  const sentence: Block = { kind: 'text', text: sentenceOf(sender, item) };
  const id = item.details.comment;
  if (id === undefined) {
    const { addressees, reason } = item.details;
    const isDescribed =
      item.action === 'requested' ||
      item.action === 'committed' ||
      (reason ? reason === 'commitFailed' : addressees);
    return isDescribed ? [sentence, { kind: 'quote', text: item.description }] : [sentence];
  }
  const comment = await ctx.db.comments.findOne({ id, erased: null });
  if (!comment) return item.type === 'comment' ? [] : [sentence];
  const lines = comment.context.content?.map((line) =>
    truncate(line.replace(/\r?\n$/, ''), LINE_LENGTH),
  );
  const code: Block[] = lines?.length ? [{ kind: 'code', lines }] : [];
  const url = publicUrl(ctx.app.settings) + item.url;
  const quote: Block = { kind: 'quote', text: truncate(comment.body, QUOTE_LENGTH) };
  return [sentence, ...code, quote, { kind: 'link', text: 'Reply', url }];
}

async function addressOf(ctx: Context, to: string, item: Activity): Promise<string | null> {
  const readers = await readersAmong(ctx, item, ctx.actor.directory.expand([to]));
  if (isGroup(to)) return listFor(ctx, to, readers);
  return (readers.has(to) && (await ctx.db.users.findOne({ id: to }))?.emails[0]) || null;
}

/** A review's commit belongs to the review's thread. */
function threadOf({ details, topic }: Activity): string {
  return details.review ? `review-${details.review}` : topic.replace(/\W/g, '-');
}

/**
 * Only the first request starts the mail thread. A review can be requested again after being a
 * draft, and mail clients drop a message whose id they have seen.
 */
async function startsThread({ db }: Context, { id, action, topic }: Activity): Promise<boolean> {
  return action === 'requested' && !(await db.activity.findOne({ topic, action, id: { $lt: id } }));
}

async function compose(
  ctx: Context,
  to: string,
  items: readonly Activity[],
): Promise<Letter | null> {
  const [first] = items;
  const address = first && (await addressOf(ctx, to, first));
  if (!address) return null;
  const sender = await ctx.db.users.findOne({ id: first.user });
  const senderName = sender?.service ? `${sender.fullName} (agent)` : sender?.fullName;
  const body: Block[] = [];
  for (const item of items) body.push(...(await blocksOf(ctx, senderName ?? 'Waggle', item)));
  if (body.length === 0) return null;

  const title = await titleOf(ctx, first);
  const { review } = first.details;
  const url = `${publicUrl(ctx.app.settings)}/${review ? `reviews/${review}` : first.topic}`;
  const { footnotes, unsubscribe } = await footerFor(ctx, to, review);
  const thread = threadOf(first);
  return {
    to: address,
    fromName: senderName && `${senderName} (Waggle)`,
    replyTo: sender?.emails[0],
    subject: `${nameOf(first)} - ${title}`,
    blocks: [
      { kind: 'heading', text: title },
      ...body,
      { kind: 'button', text: 'Open in Waggle', url },
      ...footnotes,
    ],
    ...((await startsThread(ctx, first))
      ? { id: thread }
      : { id: `${thread}.${first.id}`, thread }),
    unsubscribe,
  };
}

export const mailNotification: TaskHandler<'mail.notification'> = {
  ...MAIL_TASK,
  async run(ctx, { to, items: ids }, stopping): Promise<void> {
    const items = await ctx.db.activity.find({ id: { $in: ids } }, { sort: { id: 1 } });
    const letter = await compose(ctx, to, items);
    if (letter) await deliver(ctx.app, letter, stopping);
  },
};
