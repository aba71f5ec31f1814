import type { CallReply } from '../../../../models/contracts/calls.ts';
import type { HandoverPreview } from '../../../../models/contracts/people/handover.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import { type Handover, handOverReview } from '../../../../models/rules/reviews/handover.ts';
import {
  changeAccess,
  transactOnDirectory,
  withFreshDirectory,
} from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import { type Context, type Transaction, unrestricted } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { loadUser, resolveUsers } from '../../people/index.ts';
import { transactOnReview, updateReview } from '../reviews/index.ts';
import { type HandoverPlan, planHandover, reviewsDependingOn } from './handover-plan.ts';

async function resolveSuccession(
  ctx: Context,
  leaver: string,
  successor: string,
): Promise<Handover> {
  authorize(ctx.actor, 'user.handOver');
  const from = (await loadUser(ctx, leaver)).id;
  const [to = from] = await resolveUsers(ctx, 'to', [successor]);
  if (to === from) throw invalidField('to', 'Choose someone else than the leaver.');
  if (ctx.actor.directory.disabled.has(to))
    throw invalidField('to', `The account ${to} is disabled.`);
  return { from, to };
}

export async function previewHandover(
  ctx: Context,
  leaver: string,
  successor: string,
): Promise<HandoverPreview> {
  const succession = await resolveSuccession(ctx, leaver, successor);
  return (await planHandover(ctx, succession, await reviewsDependingOn(ctx, succession.from)))
    .preview;
}

function revised<Thing extends { revision: number }>(thing: Thing): Thing {
  return { ...thing, revision: thing.revision + 1 };
}

async function handOverDuties(
  tx: Transaction,
  succession: Handover,
  plan: HandoverPlan,
): Promise<void> {
  const { db } = tx;
  for (const one of plan.projects.values()) await db.projects.replace({ id: one.id }, revised(one));
  for (const one of plan.groups) await db.groups.replace({ id: one.id }, revised(one));
  for (const one of plan.workflows) await db.workflows.replace({ id: one.id }, revised(one));
  for (const one of plan.tests) await db.testDefinitions.replace({ id: one.id }, revised(one));
  for (const { name, readers, writers } of plan.depots.values()) {
    const depot = await db.depots.update({ name }, { $set: { readers, writers } });
    if (depot) await tx.record({ type: 'depot.updated', data: { depot } });
  }
  await changeAccess(tx);
  const data = {
    ...succession,
    projects: [...plan.projects.keys()],
    groups: plan.groups.map(({ id }) => id),
    workflows: plan.workflows.map(({ id }) => id),
    tests: plan.tests.map(({ id }) => id),
  };
  await tx.record({ type: 'duties.handedOver', data });
}

/** Each step stands by itself, so a handover that was cut short is finished by asking again. */
export async function handOver(
  asking: Context,
  leaver: string,
  successor: string,
): Promise<CallReply<'POST /users/:id/handover'>> {
  const succession = await resolveSuccession(asking, leaver, successor);
  const ctx = { ...asking, requestKey: null };
  const reviews = await reviewsDependingOn(ctx, succession.from);
  const plan = await transactOnDirectory(ctx, async (tx) => {
    const planned = await planHandover(tx, succession, reviews);
    await handOverDuties(tx, succession, planned);
    return planned;
  });

  // Whoever hands over their own work may have just lost sight of it.
  const fresh = unrestricted(await withFreshDirectory(ctx));
  for (const id of plan.reviews) {
    await transactOnReview(fresh, id, (tx, current) => {
      const review = handOverReview(current, succession, { by: tx.actor.id, time: now() });
      const cause: ReviewCause =
        current.author === succession.from
          ? { kind: 'authorChanged' }
          : { kind: 'reviewersEdited', removed: [succession.from] };
      return updateReview(tx, current, review, cause);
    });
  }
  const { stays } = plan.preview;
  return {
    reviews: plan.reviews.length,
    projects: plan.projects.size,
    groups: plan.groups.length,
    workflows: plan.workflows.length,
    tests: plan.tests.length,
    ...(stays.length > 0 && { stays }),
  };
}
