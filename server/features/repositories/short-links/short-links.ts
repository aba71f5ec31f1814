import { randomBytes } from 'node:crypto';
import { signedIn } from '../../../access/policy.ts';
import { publicUrl, withoutBasePath } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, NotFound } from '../../../core/errors.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { transact } from '../../../core/transact.ts';
import { pinned } from './pin.ts';

/** Too many to guess, since an address can name a file of a hidden depot. */
const ID_BYTES = 6;

/** The target without the site's path prefix, so that links survive a move to another address. */
function targetOf(settings: Settings, uri: string): string {
  const site = publicUrl(settings);
  const url = URL.canParse(uri, site) ? new URL(uri, site) : null;
  const path = url && withoutBasePath(settings, url.pathname + url.search + url.hash);
  // A browser would read a leading `//` as another host.
  if (!path || url.origin !== new URL(site).origin || !/^\/(?!\/)/.test(path)) {
    throw invalidField('uri', `Must be an address on ${site}.`);
  }
  return path;
}

/** The short link of an address of this site. The same address always gets the same one. */
export async function shorten(ctx: Context, uri: string): Promise<string> {
  signedIn(ctx.actor);
  const target = await pinned(ctx, targetOf(ctx.app.settings, uri));
  const id = await transact(ctx, async (tx) => {
    const known = await tx.db.shortLinks.findOne({ target });
    if (known) return known.id;
    const link = { id: randomBytes(ID_BYTES).toString('hex'), target };
    await tx.db.shortLinks.insert(link);
    return link.id;
  });
  return `${publicUrl(ctx.app.settings)}/l/${id}`;
}

/** A link reveals only the address. The page there still checks access. */
export async function expand(ctx: Context, id: string): Promise<string> {
  const link = await ctx.db.shortLinks.findOne({ id });
  if (!link) throw new NotFound(`There is no short link ${id}.`);
  return link.target;
}
