import { transact } from '../../../core/transact.ts';
import { enqueue, type TaskHandler } from '../../../queue/tasks.ts';
import { addToInboxes } from './inbox.ts';
import { recipientsOf } from './recipients.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    /** `item` is the id of an item of activity. A review's comments are mailed by their batch. */
    notify: { item: number; mails: boolean };
  }
}

export const notify: TaskHandler<'notify'> = {
  async run(ctx, { item: id, mails }): Promise<void> {
    const item = await ctx.db.activity.findOne({ id });
    if (!item) return;
    const recipients = await recipientsOf(ctx, item);
    const { inbox, mail } = recipients;
    const addressees = mails ? mail : [];
    if (inbox.length + addressees.length === 0) return;

    // An idempotency key keeps a rerun after a crash from notifying anyone twice.
    const requestKey = { key: `notify ${id}`, fingerprint: '' };
    await transact({ ...ctx, requestKey }, async (tx) => {
      await addToInboxes(tx, item, recipients);
      for (const to of addressees) await enqueue(tx, 'mail.notification', { to, items: [id] });
    });
  },
};
