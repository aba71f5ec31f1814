// The daily mail of overdue turns.
import { HOUR } from '../../../../models/rules/durations.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { visibleTo } from '../../../access/visibility.ts';
import { publicUrl } from '../../../core/address.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { type Block, deliver, hasMailServer, MAIL_TASK } from '../../../mail/index.ts';
import { enqueue, type TaskHandler } from '../../../queue/tasks.ts';
import { isAway, loadUser } from '../../people/index.ts';
import { footerFor } from './unsubscribe.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'mail.digest': { user: string };
  }
}

const MAX_LISTED = 100;

/** Every process runs this. The first to mark a user's day queues their mail. */
export async function planDigests(ctx: Context): Promise<void> {
  if (!hasMailServer(ctx.app)) return;
  const digestDay = Math.floor((now() - ctx.app.settings.mail.digest_hour * HOUR) / (24 * HOUR));
  const waiting = { digest: true, digestDay: { $lt: digestDay } };
  for (const { principal } of await ctx.db.notificationChoices.find(waiting)) {
    await transact(ctx, async (tx) => {
      const isOurs = await tx.db.notificationChoices.update(
        { ...waiting, principal },
        { $set: { digestDay } },
      );
      if (isOurs) await enqueue(tx, 'mail.digest', { user: principal }, { actor: principal });
    });
  }
}

function describeWait(seconds: number): string {
  const hours = Math.floor(seconds / HOUR);
  return hours < 48 ? `${hours} h` : `${Math.floor(hours / 24)} days`;
}

/** It runs as its reader, and so lists only what they may see. */
export const mailDigest: TaskHandler<'mail.digest'> = {
  ...MAIL_TASK,
  async run(ctx, { user: id }, stopping): Promise<void> {
    const { settings } = ctx.app;
    const user = await loadUser(ctx, id);
    const overdue = { user: id, since: { $lte: now() - settings.mail.overdue_hours * HOUR } };
    const query = { turns: { $elemMatch: overdue }, ...visibleTo(ctx.actor) };
    const reviews = await ctx.db.reviews.find(query, { sort: { id: 1 }, limit: MAX_LISTED });
    if (reviews.length === 0 || isAway(user)) return;

    const links = reviews.map(({ id: review, description, turns }): Block => {
      const wait = describeWait(now() - (turns.find((turn) => turn.user === id)?.since ?? 0));
      const text = `${splitDescription(description).title} (review ${review}, ${wait})`;
      return { kind: 'link', text, url: `${publicUrl(settings)}/reviews/${review}` };
    });
    const subject =
      reviews.length === 1
        ? 'A review is waiting for you'
        : `${reviews.length} reviews are waiting for you`;
    const { footnotes, unsubscribe } = await footerFor(ctx, id);
    const blocks: Block[] = [{ kind: 'heading', text: subject }, ...links, ...footnotes];
    await deliver(ctx.app, { to: user.emails[0] ?? '', subject, blocks, unsubscribe }, stopping);
  },
};
