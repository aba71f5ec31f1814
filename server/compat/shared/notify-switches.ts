import { z } from 'zod';
import type { Topic } from '../../../models/contracts/comments/comments.ts';
import { blankable, Flag } from '../../../models/contracts/primitives.ts';
import { parseTopic } from '../../features/comments/index.ts';
import { waitingComments } from '../../features/feeds/index.ts';
import type { Context } from '../../http/route.ts';

export const NotifySwitches = z.object({
  silenceNotification: blankable(Flag),
  delayNotification: blankable(Flag),
});
type NotifySwitches = z.infer<typeof NotifySwitches>;

export function notifying(ctx: Context, switches: NotifySwitches): Context {
  if (switches.silenceNotification) return { ...ctx, notify: 'silent' };
  return { ...ctx, notify: switches.delayNotification ? 'delayed' : 'immediate' };
}

/** How many delayed comments will be mailed with a new one, if any. Call it before storing that. */
export async function delayedSentWith(ctx: Context, topic: Topic): Promise<number> {
  const { kind, id } = parseTopic(topic);
  if (kind !== 'review' || ctx.notify !== 'immediate') return 0;
  const { count } = await waitingComments(ctx, Number(id));
  return count && count + 1;
}
