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
import { storeHandedOverDefinition, storeHandedOverWorkflow } from '../../automation/index.ts';
import {
  loadUser,
  resolveUsers,
  storeHandedOverGroup,
  storeHandedOverProject,
} from '../../people/index.ts';
import { storeDepot } from '../../repositories/index.ts';
import { transactOnReview, updateReview } from '../../reviews/index.ts';
import { type HandoverPlan, planHandover, reviewsDependingOn } from './plan.ts';

async function resolveHandover(ctx: Context, leaver: string, successor: string): Promise<Handover> {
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
  const handover = await resolveHandover(ctx, leaver, successor);
  return (await planHandover(ctx, handover, await reviewsDependingOn(ctx, handover.from))).preview;
}

function revised<Thing extends { revision: number }>(thing: Thing): Thing {
  return { ...thing, revision: thing.revision + 1 };
}

async function handOverDuties(
  tx: Transaction,
  handover: Handover,
  plan: HandoverPlan,
): Promise<void> {
  for (const one of plan.projects.values()) await storeHandedOverProject(tx, revised(one));
  for (const one of plan.groups) await storeHandedOverGroup(tx, revised(one));
  for (const one of plan.workflows) await storeHandedOverWorkflow(tx, revised(one));
  for (const one of plan.tests) await storeHandedOverDefinition(tx, revised(one));
  for (const { name, readers, writers } of plan.depots.values()) {
    await storeDepot(tx, name, { readers, writers });
  }
  await changeAccess(tx);
  const data = {
    ...handover,
    projects: [...plan.projects.keys()],
    groups: plan.groups.map(({ id }) => id),
    workflows: plan.workflows.map(({ id }) => id),
    tests: plan.tests.map(({ id }) => id),
  };
  await tx.record({ type: 'duties.handedOver', data });
}

/** Each step is idempotent, so repeating the request finishes a handover that was interrupted. */
export async function handOver(
  asking: Context,
  leaver: string,
  successor: string,
): Promise<CallReply<'POST /users/:id/handover'>> {
  const handover = await resolveHandover(asking, leaver, successor);
  const ctx = { ...asking, requestKey: null };
  const reviews = await reviewsDependingOn(ctx, handover.from);
  const plan = await transactOnDirectory(ctx, async (tx) => {
    const planned = await planHandover(tx, handover, reviews);
    await handOverDuties(tx, handover, planned);
    return planned;
  });

  // Someone who hands over their own work may have just lost access to it.
  const fresh = unrestricted(await withFreshDirectory(ctx));
  for (const id of plan.reviews) {
    await transactOnReview(fresh, id, (tx, current) => {
      const review = handOverReview(current, handover, { by: tx.actor.id, time: now() });
      const cause: ReviewCause =
        current.author === handover.from
          ? { kind: 'authorChanged' }
          : { kind: 'reviewersEdited', removed: [handover.from] };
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
