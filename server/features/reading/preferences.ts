import type { Preferences } from '../../../models/contracts/reading.ts';
import { DEFAULT_PREFERENCES } from '../../../models/rules/preferences.ts';
import { signedIn } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { transact } from '../../core/transact.ts';

/** The actor's own, or the defaults for someone anonymous. */
export async function loadPreferences({ db, actor }: Context): Promise<Preferences> {
  const stored = actor.id === null ? null : await db.preferences.findOne({ id: actor.id });
  return { ...DEFAULT_PREFERENCES, ...stored?.chosen };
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
