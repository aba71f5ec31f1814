import { authorize, signedIn } from '../../../access/policy.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { Outage, Refusal } from '../../../core/errors.ts';
import { deliver } from '../../../mail/index.ts';

/** Sends at once, without the queue. Returns the error, if there was one. */
export async function sendTestMail({ app, actor }: Context, to: string): Promise<string | null> {
  authorize(actor, 'site.manage');
  const text = `${signedIn(actor)} has tested the mail settings of ${publicUrl(app.settings)}. They work.`;
  try {
    await deliver(app, { to, subject: 'Test mail', blocks: [{ kind: 'text', text }] });
    return null;
  } catch (error) {
    if (error instanceof Refusal || error instanceof Outage) return error.message;
    throw error;
  }
}
