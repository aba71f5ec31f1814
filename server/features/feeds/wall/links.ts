import type { Filter } from 'mongodb';
import { WALL_ROTATION } from '../../../../models/contracts/constants.ts';
import type { DisplayLink } from '../../../../models/contracts/feeds/wall.ts';
import { pageOfDisplay, scopeOfWall } from '../../../../models/rules/feeds/wall.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { digest, newSecret } from '../../../access/secrets.ts';
import { publicUrl } from '../../../core/address.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { NotFound, Refusal } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { transact, transactWithSecret } from '../../../core/transact.ts';
import { loadWallOwner } from './scope.ts';

/** Lets secret scanners, and people, tell what a leaked string is. */
const PREFIX = 'wgd_';

export function authorizeSharing(ctx: Context, wall: string): void {
  authorize(ctx.actor, 'wall.share', loadWallOwner(ctx, scopeOfWall(wall)));
}

export function mayShare(ctx: Context, wall: string): boolean {
  try {
    authorizeSharing(ctx, wall);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

export function wallsOfLink({ wall, also = [] }: DisplayLink): string[] {
  return [wall, ...also];
}

/** The owners of each wall that a link opens can list it and revoke it. */
function opening(wall: string): Filter<DisplayLink & { hash: string }> {
  return { $or: [{ wall }, { also: wall }] };
}

export async function listLinks(ctx: Context, wall: string): Promise<DisplayLink[]> {
  authorizeSharing(ctx, wall);
  const links = await ctx.db.displayLinks.find(opening(wall), { sort: { id: -1 } });
  return links.map((link) => {
    const { id, name, maker, created, lastUsed } = link;
    // Another wall's name may be that of a private project.
    const also = wallsOfLink(link).filter((other) => other !== wall && mayShare(ctx, other));
    return { id, wall, ...(also.length > 0 && { also }), name, maker, created, lastUsed };
  });
}

interface NewLink {
  name: string;
  also?: string[];
  seconds?: number;
}

/** A link's walls are fixed when it is made, so nothing can later widen what a screen shows. */
export async function createLink(
  ctx: Context,
  wall: string,
  { name, also: asked = [], seconds = WALL_ROTATION.usual }: NewLink,
): Promise<DisplayLink & { url: string }> {
  const walls = [...new Set([wall, ...asked])];
  for (const one of walls) authorizeSharing(ctx, one);
  const secret = PREFIX + newSecret();
  const id = await nextId(ctx, 'token');
  const link = {
    ...{ id, wall, name, maker: signedIn(ctx.actor), created: now(), lastUsed: null },
    ...(walls.length > 1 && { also: walls.slice(1) }),
  };

  await transactWithSecret(ctx, 'a link', async (tx) => {
    await tx.db.displayLinks.insert({ ...link, hash: digest(secret) });
    await announce(tx, 'displayLink.added', link);
  });
  return { ...link, url: publicUrl(ctx.app.settings) + pageOfDisplay({ walls, seconds }, secret) };
}

async function announce(
  tx: Transaction,
  type: 'displayLink.added' | 'displayLink.removed',
  link: DisplayLink,
): Promise<void> {
  const { id, name } = link;
  for (const wall of wallsOfLink(link))
    await tx.record({ type, data: { link: { id, wall, name } } });
}

export function revokeLink(ctx: Context, wall: string, id: number): Promise<void> {
  authorizeSharing(ctx, wall);
  return transact(ctx, async (tx) => {
    const link = await tx.db.displayLinks.findOne({ ...opening(wall), id });
    if (!link) throw new NotFound(`This wall has no display link ${id}.`);
    await tx.db.displayLinks.delete({ hash: link.hash });
    await announce(tx, 'displayLink.removed', link);
    await tx.record({ type: 'access.changed', data: { user: link.maker } });
  });
}
