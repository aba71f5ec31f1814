// "Review now?": a question to a reviewer who is online, and its answer.

import { randomUUID } from 'node:crypto';
import { ASK_SECONDS } from '../../../../models/contracts/constants.ts';
import type { Ask, AskView } from '../../../../models/contracts/reviews/invites.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { authorize, can, signedIn } from '../../../access/policy.ts';
import { deniedAmong } from '../../../access/visibility.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { loadReview, transactOnReview } from '../reviews/index.ts';

function presentAsk({ id, review, from, to, state }: Ask, { description }: Review): AskView {
  return { id, review, from, to, state, title: splitDescription(description).title };
}

/** MongoDB deletes an expired row up to a minute late. */
function unexpired(): object {
  return { expires: { $gt: new Date() } };
}

async function saveAsk(tx: Transaction, review: Review, ask: Ask): Promise<AskView> {
  const { id, from, to, state } = ask;
  const $set = { id, state, expires: inMilliseconds(ASK_SECONDS * 1000) };
  await tx.db.asks.update({ review: review.id, to, from }, { $set }, { upsert: true });
  const view = presentAsk(ask, review);
  const { depot, projects } = review;
  await tx.record({ type: 'ask.updated', data: { ask: view, depot, projects } });
  return view;
}

/** The recent questions from or to the actor, about reviews that they may still see. */
export async function listAsks(ctx: Context, user: string): Promise<AskView[]> {
  const asks = await ctx.db.asks.find({ $or: [{ to: user }, { from: user }], ...unexpired() });
  if (asks.length === 0) return [];
  const reviews = await ctx.db.reviews.find({ id: { $in: asks.map(({ review }) => review) } });
  return reviews
    .filter((review) => can(ctx.actor, 'review.view', review))
    .flatMap((review) =>
      asks.filter((ask) => ask.review === review.id).map((ask) => presentAsk(ask, review)),
    )
    .sort((a, b) => a.id.localeCompare(b.id));
}

export async function listOnlineReviewers(ctx: Context, id: number): Promise<string[]> {
  const review = await loadReview(ctx, id);
  authorize(ctx.actor, 'review.askNow', review);
  const online = new Set((await ctx.db.online.find(unexpired())).flatMap(({ users }) => users));
  const reviewers = [
    ...ctx.actor.directory.expand(review.participants.map((one) => one.id)),
  ].filter((user) => online.has(user) && user !== review.author && user !== ctx.actor.id);
  const denied = await deniedAmong(ctx, review, reviewers);
  return reviewers.filter((user) => !denied.includes(user)).sort();
}

export async function askToReview(ctx: Context, id: number, to: string): Promise<AskView> {
  const online = await listOnlineReviewers(ctx, id);
  if (!online.includes(to)) throw new Conflict(`${to} is not a reviewer who is online.`);
  const from = signedIn(ctx.actor);
  return transactOnReview(ctx, id, async (tx, review) => {
    const last = await tx.db.asks.findOne({ review: id, to, from, ...unexpired() });
    if (last?.state === 'asked') return presentAsk(last, review);
    if (last?.state === 'declined') throw new Conflict(`${to} has just declined. Ask again later.`);
    return saveAsk(tx, review, { id: randomUUID(), review: id, from, to, state: 'asked' });
  });
}

/** Answers everyone who has asked the actor about this review. */
export function answerAsks(ctx: Context, id: number, state: Ask['state']): Promise<AskView[]> {
  return transactOnReview(ctx, id, async (tx, review) => {
    authorize(tx.actor, 'review.join', review);
    const to = signedIn(tx.actor);
    const answered: AskView[] = [];
    for (const ask of await tx.db.asks.find({ review: id, to, state: 'asked', ...unexpired() })) {
      answered.push(await saveAsk(tx, review, { ...ask, state }));
    }
    return answered;
  });
}
