import type { Change, ChangeView } from '../../../models/contracts/changes.ts';
import { authorize } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';

export async function loadChange(ctx: Context, id: number): Promise<Change> {
  authorize(ctx.actor, 'site.view');
  const change = await ctx.db.changes.findOne({ id });
  if (!change) throw new NotFound(`There is no change ${id}.`);
  authorize(ctx.actor, 'depot.read', change);
  return change;
}

export function findSubmitted(ctx: Context, depot: string, commit: string): Promise<Change | null> {
  return ctx.db.changes.findOne({ depot, commit, status: 'submitted' });
}

/** The account behind a change. It is looked up each time, so one made later counts too. */
export async function ownerOf(ctx: Context, change: Change): Promise<string | null> {
  if (change.shelvedBy) return change.shelvedBy;
  return (await ctx.db.users.findOne({ emails: change.authorEmail }))?.id ?? null;
}

export async function presentChanges(
  ctx: Context,
  changes: readonly Change[],
): Promise<ChangeView[]> {
  const addresses = changes.map(({ authorEmail }) => authorEmail);
  const users = await ctx.db.users.find({ emails: { $in: addresses } });
  const owners = new Map(users.flatMap(({ id, emails }) => emails.map((email) => [email, id])));
  return changes.map(({ authorName, authorEmail, shelvedBy, lineage, ...shown }) => {
    const owner = shelvedBy ?? owners.get(authorEmail);
    return { ...shown, user: owner ?? authorName, userExists: owner !== undefined };
  });
}
