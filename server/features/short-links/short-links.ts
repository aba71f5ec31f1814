import { randomBytes } from 'node:crypto';
import { signedIn } from '../../access/policy.ts';
import { publicUrl } from '../../core/address.ts';
import type { Context } from '../../core/context.ts';
import { invalidField, NotFound } from '../../core/errors.ts';
import { transact } from '../../core/transact.ts';

/** Too many to guess, since an address can name a file of a hidden depot. */
const ID_BYTES = 6;

function targetOf(uri: string, site: string): string {
  const url = URL.canParse(uri, site) ? new URL(uri, site) : null;
  // A browser would read a leading `//` as another host.
  if (url?.origin !== new URL(site).origin || !/^\/(?!\/)/.test(url.pathname)) {
    throw invalidField('uri', `Must be an address on ${site}.`);
  }
  return url.pathname + url.search + url.hash;
}

/** The short link of an address of this site. The same address always gets the same one. */
export async function shorten(ctx: Context, uri: string): Promise<string> {
  signedIn(ctx.actor);
  const site = publicUrl(ctx.app.settings);
  const target = targetOf(uri, site);
  const id = await transact(ctx, async (tx) => {
    const known = await tx.db.shortLinks.findOne({ target });
    if (known) return known.id;
    const link = { id: randomBytes(ID_BYTES).toString('hex'), target };
    await tx.db.shortLinks.insert(link);
    return link.id;
  });
  return `${site}/l/${id}`;
}

/** A link tells its holder only the address. The page there asks for access as ever. */
export async function expand(ctx: Context, id: string): Promise<string> {
  const link = await ctx.db.shortLinks.findOne({ id });
  if (!link) throw new NotFound(`There is no short link ${id}.`);
  return link.target;
}
