import type { Filter } from 'mongodb';
import type { Change, ChangeView } from '../../../../models/contracts/repositories/changes.ts';
import { withAddress } from '../../../../models/db/schemas/people.ts';
import { withReviewNamed } from '../../../../models/rules/reviews/descriptions.ts';
import { authorize, can } from '../../../access/policy.ts';
import { hiddenAmong, seesUnreviewed } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';

/** A pending change is as private as its review. A commit stays, but does not name a hidden one. */
export async function visibleChanges(ctx: Context, changes: readonly Change[]): Promise<Change[]> {
  const hidden = await hiddenAmong(
    ctx,
    changes.map(({ review }) => review),
  );
  return changes
    .filter((change) => can(ctx.actor, 'depot.read', change) && seesUnreviewed(ctx.actor, change))
    .flatMap((change) => {
      if (change.review === null || !hidden.has(change.review)) return [change];
      return change.status === 'pending' ? [] : [{ ...change, review: null }];
    });
}

export async function loadChange(ctx: Context, id: number): Promise<Change> {
  authorize(ctx.actor, 'site.view');
  const change = await ctx.db.changes.findOne({ id });
  const [visible] = await visibleChanges(ctx, change ? [change] : []);
  if (!visible) throw new NotFound(`There is no change ${id}.`);
  return visible;
}

export function findSubmitted(ctx: Context, depot: string, commit: string): Promise<Change | null> {
  return ctx.db.changes.findOne({ depot, commit, status: 'submitted' });
}

/** The account behind a change. It is looked up each time, so one made later counts too. */
export async function ownerOf(ctx: Context, change: Change): Promise<string | null> {
  if (change.shelvedBy) return change.shelvedBy;
  return (await ctx.db.users.findOne(withAddress([change.authorEmail])))?.id ?? null;
}

export async function presentChanges(
  ctx: Context,
  changes: readonly Change[],
): Promise<ChangeView[]> {
  const addresses = changes.map(({ authorEmail }) => authorEmail);
  const users = await ctx.db.users.find(withAddress(addresses));
  const owners = new Map(users.flatMap(({ id, emails }) => emails.map((email) => [email, id])));
  return changes.map(({ authorName, authorEmail, shelvedBy, lineage, holds, ...shown }) => {
    const owner = shelvedBy ?? owners.get(authorEmail);
    const description = shown.review
      ? withReviewNamed(shown.description, shown.review)
      : shown.description;
    return { ...shown, description, user: owner ?? authorName, userExists: owner !== undefined };
  });
}

/** Matches the submitted changes of these commits that no review committed. */
export function unreviewedAmong(depot: string, commits: string[]): Filter<Change> {
  return { depot, status: 'submitted', commit: { $in: commits }, review: null };
}
