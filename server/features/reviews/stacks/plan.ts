import { randomUUID } from 'node:crypto';
import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { isPushedByCommit, statusAsParent } from '../../../../models/rules/reviews/stacks.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import type { DepotWrite, OpenDepot } from '../../repositories/index.ts';
import {
  loadChange,
  type ProposedChange,
  proposeChange,
  shelve,
} from '../../repositories/index.ts';
import { checkHasAllWork, planReview, planVersion, type ReviewOptions } from '../reviews/index.ts';
import { findLayers, type Layer } from './layers.ts';

const ORIGIN = { via: 'stack' } as const;

type Place = Pick<Review, 'stack' | 'parent'>;

/** What a push did with one review. */
export interface LayerResult {
  kind: 'new' | 'version' | 'same' | 'foundation' | 'missing';
  review: number;
  version: number;
  change: Change;
  /** The review's projects before this push. */
  projects: Affected[];
}

interface StackPlan {
  writes: DepotWrite[];
  results: LayerResult[];
}

/** Whether a review is one of several of its author's that they pushed as one for each commit. */
export async function continuesStack(ctx: Context, review: Review): Promise<boolean> {
  const { stack, author } = review;
  if (!stack || !isPushedByCommit(review)) return false;
  return (await ctx.db.reviews.count({ 'stack.id': stack.id, author })) > 1;
}

export function placing(review: Review, place: Place): DepotWrite {
  return {
    moves: [],
    outcomes: [{ kind: 'reviewStacked', data: { review: review.id, ...place } }],
  };
}

async function resultOf(
  ctx: Context,
  kind: LayerResult['kind'],
  review: Review,
): Promise<LayerResult[]> {
  if (!can(ctx.actor, 'review.view', review)) return [];
  const change = await loadChange(ctx, headVersion(review).change);
  const { id, versions, projects } = review;
  return [{ kind, review: id, version: versions.length, change, projects }];
}

async function planLayer(
  ctx: Context,
  proposed: ProposedChange,
  review: Review | null,
  options: ReviewOptions & { place: Place },
): Promise<{ writes: DepotWrite[]; results: LayerResult }> {
  const { change } = proposed;
  if (!review) {
    const plan = await planReview(ctx, change, { ...options, origin: ORIGIN });
    const results: LayerResult = {
      kind: 'new',
      review: plan.review,
      version: 1,
      change,
      projects: [],
    };
    return { writes: [shelve(change), plan], results };
  }
  const plan = await planVersion(ctx, review, proposed, ORIGIN);
  const { id, versions, projects } = review;
  const version = plan?.version ?? versions.length;
  return {
    writes: [...(plan ? [shelve(change), plan] : []), placing(review, options.place)],
    results: { kind: plan ? 'version' : 'same', review: id, version, change, projects },
  };
}

/** The reviews that are in the stack and not in the push, from the bottom up. */
async function findLeftOut(
  ctx: Context,
  stack: string,
  layers: readonly Layer[],
): Promise<Review[]> {
  const pushed = layers.flatMap(({ review }) => review?.id ?? []);
  const reviews = await ctx.db.reviews.find({ 'stack.id': stack, id: { $nin: pushed } });
  return reviews.sort((a, b) => positionOf(a) - positionOf(b));
}

function positionOf(review: Review | null): number {
  return review?.stack?.position ?? 0;
}

/**
 * A review that is missing from the middle of the push is dropped from the stack. One that was
 * above everything pushed stays on top, since the pusher may have sent only the lower part.
 */
async function planLeftOut(
  ctx: Context,
  leftOut: readonly Review[],
  { id, oldTop, newTop }: { id: string; oldTop: number; newTop: number },
): Promise<StackPlan> {
  const plan: StackPlan = { writes: [], results: [] };
  for (const review of leftOut) {
    const above = positionOf(review) - oldTop;
    const stack = above > 0 ? { id, position: newTop + above } : null;
    plan.writes.push(placing(review, { stack, parent: review.parent }));
    if (tabOf(review) === 'opened') plan.results.push(...(await resultOf(ctx, 'missing', review)));
  }
  return plan;
}

/** One review for each commit of `whole`, each built on the one before. */
export async function planStack(
  ctx: Context,
  open: OpenDepot,
  whole: ProposedChange,
  { asNew, replaces, options }: { asNew: boolean; replaces: boolean; options: ReviewOptions },
): Promise<StackPlan> {
  const layers = await findLayers(ctx, open, whole, asNew);
  const id = layers.find(({ review }) => review?.stack)?.review?.stack?.id ?? randomUUID();
  const others = await findLeftOut(ctx, id, layers);
  const landed = others.filter((review) => statusAsParent(review) === 'committed');

  const plan: StackPlan = { writes: [], results: [] };
  let position = Math.max(0, ...landed.map(positionOf));
  let parent: Review['parent'] = null;
  for (const { base, commit, commits, review, isFoundation } of layers) {
    if (review && isFoundation) {
      const stack = review.stack ?? { id, position: position + 1 };
      plan.writes.push(placing(review, { stack, parent: review.parent }));
      plan.results.push(...(await resultOf(ctx, 'foundation', review)));
      position = Math.max(position, stack.position);
      parent = { id: review.id, status: statusAsParent(review) };
      continue;
    }
    const place: Place = { stack: { id, position: ++position }, parent };
    const proposed = await proposeChange(ctx, open, whole.change.branch, commit, {
      floor: base,
      listed: commits,
    });
    if (review && !replaces) await checkHasAllWork(ctx, review, proposed, whole.change.commit);
    const { writes, results } = await planLayer(ctx, proposed, review, { ...options, place });
    plan.writes.push(...writes);
    plan.results.push(results);
    parent = { id: results.review, status: 'open' };
  }

  const own = others.filter((one) => one.author === ctx.actor.id && !landed.includes(one));
  const members = layers.filter(({ review }) => review?.stack?.id === id);
  const oldTop = Math.max(0, ...members.map(({ review }) => positionOf(review)));
  const rest = await planLeftOut(ctx, own, { id, oldTop, newTop: position });
  return { writes: [...plan.writes, ...rest.writes], results: [...plan.results, ...rest.results] };
}
