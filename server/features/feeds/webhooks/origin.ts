import type { EventOf } from '../../../../models/contracts/events.ts';
import type { WebhookEventType } from '../../../../models/contracts/feeds/webhooks.ts';
import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Origin } from '../../../../models/db/schemas/feeds.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';

export type SendableEvent = EventOf<WebhookEventType>;

const NOWHERE: Origin = { depot: null, projects: [], review: null, topic: null, comment: null };

async function ofReview({ db }: Context, id: number): Promise<Origin> {
  const { depot = null, projects = [] } = (await db.reviews.findOne({ id })) ?? {};
  return { ...NOWHERE, depot, projects, review: id };
}

/** A comment on a shelf is as private as the shelf's review. */
async function holderOf({ db }: Context, topic: string): Promise<number | null> {
  const [kind, id] = topic.split('/');
  if (kind === 'reviews') return Number(id);
  if (kind !== 'changes') return null;
  return (await db.changes.findOne({ id: Number(id), status: 'pending' }))?.review ?? null;
}

/** Finding a commit's projects takes Git, so reuse those of the commit's activity item. */
async function projectsOfChange({ db }: Context, topic: string): Promise<Affected[]> {
  const [kind, id] = topic.split('/');
  const change = kind === 'changes' ? await db.changes.findOne({ id: Number(id) }) : null;
  if (change?.status === 'pending') return change.holds ?? [];
  return (await db.activity.findOne({ topic, type: 'change' }))?.projects ?? [];
}

export async function originOf(ctx: Context, { data }: SendableEvent): Promise<Origin> {
  if ('review' in data) return ofReview(ctx, data.review.id);
  if ('run' in data) return ofReview(ctx, data.run.review);
  if ('activity' in data) {
    const { depot, projects, topic, details } = data.activity;
    const review = details.review ?? (await holderOf(ctx, topic));
    return { depot, projects, review, topic, comment: details.comment ?? null };
  }
  if ('comment' in data) {
    const { id: comment, depot, topic } = data.comment;
    const review = await holderOf(ctx, topic);
    if (review) return { ...(await ofReview(ctx, review)), topic, comment };
    return { depot, projects: await projectsOfChange(ctx, topic), review, topic, comment };
  }
  return 'depot' in data ? { ...NOWHERE, depot: data.depot.name } : NOWHERE;
}

/** Checked when a delivery is created, before each attempt, and when the log shows it. */
export async function maySee({ actor, db }: Context, origin: Origin): Promise<boolean> {
  // A disabled owner's webhooks get nothing, not even what visitors may see.
  if (actor.id === null) return false;
  if (!can(actor, 'activity.view', origin)) return false;
  if (origin.review === null) return true;
  const review = await db.reviews.findOne({ id: origin.review });
  return review !== null && can(actor, 'review.view', review);
}
