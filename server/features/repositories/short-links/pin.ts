// Line numbers mean other code once a file changes, so a link to lines names its revision.

import { unescape as decodePath } from 'node:querystring';
import { parseLineSpan } from '../../../../models/rules/repositories/diffs/line-spans.ts';
import { parseRevision } from '../../../../models/rules/repositories/revisions.ts';
import { parseReviewAddress } from '../../../../models/rules/reviews/review-page.ts';
import { lastVersionToRead } from '../../../../models/rules/reviews/reviews.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { locate, presentPlace } from '../files/index.ts';

const LINE_OF_DIFF = /,l[lr]?\d+$/;

async function pinFile(ctx: Context, url: URL, path: string): Promise<void> {
  if (parseRevision(url.searchParams.get('v') ?? '')?.kind !== 'head') return;
  const { change } = await presentPlace(ctx, await locate(ctx, { path }));
  if (change !== null) url.searchParams.set('v', `@=${change}`);
}

async function pinReview(ctx: Context, url: URL): Promise<void> {
  const address = parseReviewAddress(url.pathname);
  if (!address || address.versions) return;
  const review = await ctx.db.reviews.findOne({ id: address.id });
  if (!review || !can(ctx.actor, 'review.view', review)) {
    throw new NotFound(`There is no review ${address.id}.`);
  }
  url.pathname = `/reviews/${review.id}/v${lastVersionToRead(review)}`;
}

/** An address within the site, at the revision that it shows now if it points at lines. */
export async function pinned(ctx: Context, target: string): Promise<string> {
  const url = new URL(target, 'http://site');
  const [, path] = /^\/files\/(.+)/.exec(url.pathname) ?? [];
  if (path && parseLineSpan(url.hash)) await pinFile(ctx, url, decodePath(path));
  if (LINE_OF_DIFF.test(url.hash)) await pinReview(ctx, url);
  return url.pathname + url.search + url.hash;
}
