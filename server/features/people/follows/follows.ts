import type { Followed } from '../../../../models/contracts/people/follows.ts';
import { findAudience } from '../../../access/audience.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { knowsProject } from '../../../access/visibility.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { BadRequest } from '../../../core/errors.ts';
import { awaitProjections } from '../../../core/projector.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { transact } from '../../../core/transact.ts';
import { loadProject } from '../projects/index.ts';
import { loadUser } from '../users/index.ts';

/** Refuses what does not exist for the actor, and spells its id as it is stored. */
export async function loadFollowed(ctx: Context, { type, id }: Followed): Promise<Followed> {
  return { type, id: type === 'user' ? (await loadUser(ctx, id)).id : loadProject(ctx, id).id };
}

export async function followersOf(ctx: Context, { type, id }: Followed): Promise<string[]> {
  const follows = await findAudience(ctx, 'follows', { type, id }, { sort: { follower: 1 } });
  return follows.map(({ follower }) => follower);
}

async function announce(tx: Transaction, of: Followed): Promise<string[]> {
  const followers = await followersOf(tx, of);
  await tx.record({ type: 'followers.changed', data: { of, followers } });
  return followers;
}

/** Returns the followers. */
export async function setFollowing(
  ctx: Context,
  named: Followed,
  follows: boolean,
): Promise<string[]> {
  const of = await loadFollowed(ctx, named);
  const follow = { ...of, follower: signedIn(ctx.actor) };
  if (of.type === 'user' && of.id === follow.follower) {
    throw new BadRequest('You cannot follow yourself.');
  }
  await awaitProjections(ctx);
  return ctx.app.mutex.run(`followers ${of.type} ${of.id}`, () =>
    transact(ctx, async (tx) => {
      if (follows) await tx.db.follows.update(follow, { $set: follow }, { upsert: true });
      else await tx.db.follows.delete(follow);
      return announce(tx, of);
    }),
  );
}

export async function followedBy(ctx: Context, user: string): Promise<Followed[]> {
  const follows = await ctx.db.follows.find({ follower: (await loadUser(ctx, user)).id });
  return follows
    .filter(({ type, id }) => type === 'user' || knowsProject(ctx.actor, id))
    .map(({ type, id }) => ({ type, id }));
}

export async function unfollowAll(ctx: Context, id: string): Promise<void> {
  const user = await loadUser(ctx, id);
  authorize(ctx.actor, 'user.unfollowAll', user);
  await awaitProjections(ctx);
  await transact(ctx, async (tx) => {
    const follows = await tx.db.follows.find({ follower: user.id });
    await tx.db.follows.delete({ follower: user.id });
    for (const { type, id } of follows) await announce(tx, { type, id });
  });
}

export const followReactions: Reactions = {
  'project.removed': ({ db }, { project }) =>
    db.follows.delete({ type: 'project', id: project.id }),
};
