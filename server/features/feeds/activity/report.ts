import type { ActivityView, Report } from '../../../../models/contracts/feeds/activity.ts';
import { isWebAddress } from '../../../../models/contracts/outbound.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { authorize } from '../../../access/policy.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { findAffected } from '../../people/index.ts';
import { loadChange } from '../../repositories/index.ts';
import { findReview, loadReview } from '../../reviews/index.ts';
import type { ActivityContent } from './describe.ts';
import { logActivity } from './log.ts';
import { checkStream, isBuiltInStream, presentActivity } from './queries.ts';

/** What a report is about, which decides who sees it. */
type ActivityTarget = Pick<ActivityContent, 'depot' | 'projects' | 'topic' | 'url'> & {
  review?: number;
};

/** Under its review's topic, it follows the review into a private project, and is erased with it. */
function ofReview({ id, depot, projects }: Review): ActivityTarget {
  return { depot, projects, topic: `reviews/${id}`, url: `/reviews/${id}`, review: id };
}

/** Reviews and changes share their numbers. */
async function targetNumbered(ctx: Context, id: number): Promise<ActivityTarget> {
  const review = await findReview(ctx, id);
  if (review) return ofReview(review);
  const change = await loadChange(ctx, id);
  if (change.review) return ofReview(await loadReview(ctx, change.review));
  const projects =
    change.status === 'pending' ? (change.holds ?? []) : await findAffected(ctx, change, change);
  return { depot: change.depot, projects, topic: `changes/${id}`, url: `/changes/${id}` };
}

async function targetOf(ctx: Context, report: Report): Promise<ActivityTarget> {
  const { topic = '', streams = [], change } = report;
  const numbers = [topic, ...streams].flatMap(
    (name) => /^(?:reviews\/|changes\/|review-)(\d{1,15})$/.exec(name)?.[1] ?? [],
  );
  const targets: ActivityTarget[] = [];
  for (const id of new Set([...numbers.map(Number), ...(change ? [change] : [])])) {
    targets.push(await targetNumbered(ctx, id));
  }
  // Otherwise an item about a private review would be visible through the other one.
  if (new Set(targets.map(({ url }) => url)).size > 1) {
    throw invalidField('topic', 'The topic, change and streams must be of one review or change.');
  }
  const projects = streams
    .flatMap((stream) => /^project-(.+)/.exec(stream)?.[1] ?? [])
    .map((id) => ({ id, branches: [] }));
  return targets[0] ?? { depot: null, projects, topic, url: '/activity' };
}

/** The address becomes a link, so it must not be a script. */
function addressIn({ app }: Context, link: string): string {
  const base = `${publicUrl(app.settings)}/`;
  const relative = link.replace(/^\/(?!\/)/, '');
  const address = URL.canParse(relative, base) ? new URL(relative, base).href : '';
  if (!isWebAddress(address)) throw invalidField('link', 'Must be an http or https address.');
  return address;
}

/** Adds a program's own item to the streams. It notifies nobody. */
export async function reportActivity(ctx: Context, report: Report): Promise<ActivityView> {
  const { user, type: kind, action: did, target, streams = [] } = report;
  const { review, ...about } = await targetOf(ctx, report);
  authorize(ctx.actor, 'activity.report', about);
  if (user !== ctx.actor.id) authorize(ctx.actor, 'activity.reportAsOther');
  for (const stream of streams.filter(isBuiltInStream)) await checkStream(ctx, stream);

  const link = report.link && addressIn(ctx, report.link);
  const content: ActivityContent = {
    ...about,
    type: 'report',
    action: 'reported',
    behalfOf: null,
    target,
    preposition: 'for',
    description: report.description ?? '',
    change: report.change ?? null,
    depotFile: null,
    details: { review, kind, did, name: target, link },
  };
  return presentActivity(
    ctx.actor,
    await transact(ctx, (tx) => logActivity(tx, user, content, streams)),
  );
}
