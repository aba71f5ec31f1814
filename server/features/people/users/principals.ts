import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import {
  asPrincipal,
  bareId,
  isGroup,
  mergeReviewers,
  usersIn,
} from '../../../../models/rules/people/principals.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';

/** Looks up principals in any letter case, and gives each id as it is stored. */
export async function lookUpPrincipals(
  ctx: Context,
  names: readonly string[],
): Promise<(name: string) => string | undefined> {
  const id = { $in: usersIn(names) };
  const users = id.$in.length > 0 ? await ctx.db.users.find({ id }, { ignoreCase: true }) : [];
  const ids = new Map(users.map((user) => [user.id.toLowerCase(), user.id]));
  return (name) => {
    const key = name.normalize('NFC').toLowerCase();
    if (!isGroup(key)) return ids.get(key);
    return ctx.actor.directory.groups.has(bareId(key)) ? asPrincipal(key) : undefined;
  };
}

/** Refuses, under `field`, a reviewer that does not exist. */
export async function resolveReviewers(
  ctx: Context,
  field: string,
  reviewers: readonly Reviewer[],
): Promise<Reviewer[]> {
  const find = await lookUpPrincipals(
    ctx,
    reviewers.map(({ id }) => id),
  );
  return mergeReviewers(
    reviewers.map(({ id: name, required }) => {
      const id = find(name);
      if (id) return { id, required };
      throw invalidField(field, `There is no ${isGroup(name) ? 'group' : 'user'} ${bareId(name)}.`);
    }),
  );
}

export async function resolvePrincipals(
  ctx: Context,
  field: string,
  names: readonly string[],
): Promise<string[]> {
  const reviewers = names.map((id) => ({ id, required: false }));
  return (await resolveReviewers(ctx, field, reviewers)).map(({ id }) => id);
}

export function resolveUsers(
  ctx: Context,
  field: string,
  names: readonly string[],
): Promise<string[]> {
  const group = names.find(isGroup);
  if (group) throw invalidField(field, `${bareId(group)} is a group, and this takes users.`);
  return resolvePrincipals(ctx, field, names);
}
