import { scopeOfWall } from '../../../../models/rules/feeds/wall.ts';
import { actorFor } from '../../../access/authenticate.ts';
import { findPauseReason } from '../../../access/paused-tokens.ts';
import { digest } from '../../../access/secrets.ts';
import { now } from '../../../core/clock.ts';
import { type App, type Context, contextFor } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import { mayShare, wallsOfLink } from './links.ts';

/** A socket that came with a display link. It is no `Proof`, so it signs nobody in. */
export interface Display {
  kind: 'display';
  hash: string;
  /** The link's maker: any change of their access has the display checked again. */
  user: string;
  onlyWatches: true;
}

/**
 * A revoked link still connects, so that the room's refusal can tell the screen why it is empty.
 */
export async function identifyDisplay(app: App, secret: string): Promise<Display> {
  const hash = digest(secret);
  const { displayLinks } = app.database.tables;
  const link = await displayLinks.update({ hash }, { $set: { lastUsed: now() } });
  return { kind: 'display', hash, user: link?.maker ?? '', onlyWatches: true };
}

/** Whether the secret is that of a link which still opens its wall. */
export async function isWorkingLink(app: App, secret: string): Promise<boolean> {
  const link = await app.database.tables.displayLinks.findOne({ hash: digest(secret) });
  if (!link || (await findPauseReason(app, link.maker))) return false;
  const maker = contextFor(app, await actorFor(app, link.maker));
  return wallsOfLink(link).some((wall) => mayShare(maker, wall));
}

/** The context in which a display sees its wall. */
export async function admitDisplay(app: App, { hash }: Display, room: string): Promise<Context> {
  const link = await app.database.tables.displayLinks.findOne({ hash });
  if (!link) throw new Forbidden('This display link has been revoked, or is not complete.');
  const wall = wallsOfLink(link).find((one) => room === `wall:${one}`);
  if (!wall) throw new Forbidden('A display link opens only its own wall.');
  const reason = await findPauseReason(app, link.maker);
  if (reason) throw new Forbidden(`This display link is paused: ${reason}`);

  const maker = contextFor(app, await actorFor(app, link.maker));
  if (!mayShare(maker, wall)) {
    throw new Forbidden('Whoever made this display link may no longer share this wall.');
  }
  if (scopeOfWall(wall).kind === 'project') return maker;
  // Anyone can walk past a display, so it gets a visitor's access and no private projects.
  return contextFor(app, { id: null, role: 'visitor', directory: maker.actor.directory });
}
