import type { Preferences } from '../../../../models/contracts/reviews/reading.ts';
import { DEFAULT_PREFERENCES } from '../../../../models/rules/people/preferences.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { loadUser } from '../../people/index.ts';

/** A user's, or the defaults for someone anonymous. */
async function preferencesOf({ db }: Context, id: string | null): Promise<Preferences> {
  const stored = id === null ? null : await db.preferences.findOne({ id });
  return { ...DEFAULT_PREFERENCES, ...stored?.chosen };
}

export function loadOwnPreferences(ctx: Context): Promise<Preferences> {
  return preferencesOf(ctx, ctx.actor.id);
}

export async function loadPreferences(ctx: Context, id: string): Promise<Preferences> {
  const user = await loadUser(ctx, id);
  authorize(ctx.actor, 'user.viewSettings', user);
  return preferencesOf(ctx, user.id);
}

export function choosePreferences(
  ctx: Context,
  changes: Partial<Preferences>,
): Promise<Preferences> {
  const id = signedIn(ctx.actor);
  return transact(ctx, async (tx) => {
    const stored = await tx.db.preferences.findOne({ id });
    const chosen = { ...stored?.chosen, ...changes };
    await tx.db.preferences.update({ id }, { $set: { chosen } }, { upsert: true });
    return { ...DEFAULT_PREFERENCES, ...chosen };
  });
}
