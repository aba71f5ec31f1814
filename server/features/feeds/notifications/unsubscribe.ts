import { bareId, isGroup } from '../../../../models/rules/people/principals.ts';
import { actorFor } from '../../../access/authenticate.ts';
import { publicUrl } from '../../../core/address.ts';
import { type Context, contextFor } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { Block } from '../../../mail/index.ts';
import { setParticipation } from '../../reviews/index.ts';
import { editSettings, storedChoices } from './choices.ts';

interface MailFooter {
  footnotes: Block[];
  unsubscribe?: string;
}

/**
 * A mail's footer. A mailing list gets no unsubscribe key, or one reader could silence it for all.
 */
export async function footerFor(ctx: Context, to: string, review?: number): Promise<MailFooter> {
  const site = publicUrl(ctx.app.settings);
  if (isGroup(to)) {
    const url = `${site}/groups/${encodeURIComponent(bareId(to))}/notifications`;
    return { footnotes: [{ kind: 'footnote', text: "Unsubscribe, in the group's settings", url }] };
  }
  const { key } = await storedChoices(ctx, to);
  const takesPart = review && (await ctx.db.reviews.count({ id: review, 'participants.id': to }));
  const url = `${site}/unsubscribe/${key}${takesPart ? `?review=${review}` : ''}`;
  return {
    footnotes: [{ kind: 'footnote', text: 'Unsubscribe', url }],
    unsubscribe: `${site}/api/v11/unsubscribe/${key}`,
  };
}

/** The key stands in for a login, for this one purpose. */
export async function unsubscribe(
  { app, db }: Context,
  key: string,
  review?: number,
): Promise<void> {
  const user = (await db.notificationChoices.findOne({ key }))?.principal;
  if (!user || isGroup(user)) throw new NotFound('That unsubscribe link is not right.');
  const ctx = contextFor(app, await actorFor(app, user));
  if (review === undefined) {
    await editSettings(ctx, { principal: user, canEdit: true }, { mail: false, digest: false });
  } else if (await db.reviews.count({ id: review, 'participants.id': user })) {
    await setParticipation(ctx, review, { notificationsDisabled: true });
  }
}
