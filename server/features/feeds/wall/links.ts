import type { DisplayLink } from '../../../../models/contracts/feeds/wall.ts';
import { pageOfDisplay, scopeOfWall } from '../../../../models/rules/feeds/wall.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { digest, newSecret } from '../../../access/secrets.ts';
import { publicUrl } from '../../../core/address.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { transact, transactWithSecret } from '../../../core/transact.ts';
import { loadWallOwner } from './scope.ts';

/** Lets secret scanners, and people, tell what a leaked string is. */
const PREFIX = 'wgd_';

export function authorizeSharing(ctx: Context, wall: string): void {
  authorize(ctx.actor, 'wall.share', loadWallOwner(ctx, scopeOfWall(wall)));
}

export async function listLinks(ctx: Context, wall: string): Promise<DisplayLink[]> {
  authorizeSharing(ctx, wall);
  const links = await ctx.db.displayLinks.find({ wall }, { sort: { id: -1 } });
  return links.map(({ hash, ...link }) => link);
}

export async function createLink(
  ctx: Context,
  wall: string,
  name: string,
): Promise<DisplayLink & { url: string }> {
  authorizeSharing(ctx, wall);
  const secret = PREFIX + newSecret();
  const id = await nextId(ctx, 'token');
  const link = { id, wall, name, maker: signedIn(ctx.actor), created: now(), lastUsed: null };

  await transactWithSecret(ctx, 'a link', async (tx) => {
    await tx.db.displayLinks.insert({ ...link, hash: digest(secret) });
    await tx.record({ type: 'displayLink.added', data: { link: { id, wall, name } } });
  });
  return { ...link, url: publicUrl(ctx.app.settings) + pageOfDisplay(scopeOfWall(wall), secret) };
}

export function revokeLink(ctx: Context, wall: string, id: number): Promise<void> {
  authorizeSharing(ctx, wall);
  return transact(ctx, async (tx) => {
    const link = await tx.db.displayLinks.findOne({ wall, id });
    if (!link) throw new NotFound(`This wall has no display link ${id}.`);
    await tx.db.displayLinks.delete({ hash: link.hash });
    await tx.record({ type: 'displayLink.removed', data: { link: { id, wall, name: link.name } } });
    await tx.record({ type: 'access.changed', data: { user: link.maker } });
  });
}
