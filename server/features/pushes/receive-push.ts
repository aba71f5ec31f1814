import type { Context } from '../../core/context.ts';
import { BadRequest, Refusal } from '../../core/errors.ts';
import type { Push, PushResult, PushUpdate, PushVerdict } from '../../depot/depot.ts';
import {
  adoptDefaultBranch,
  type DepotWriter,
  type OpenDepot,
  writeDepot,
} from '../depots/index.ts';
import type { Plan } from './plan.ts';
import { planBranch, planTag } from './plan-pointers.ts';
import { planForBranch, planForReview, planShelf } from './plan-proposals.ts';

const KNOWN_OPTIONS = ['new'];

function planUpdate(
  ctx: Context,
  open: OpenDepot,
  update: PushUpdate,
  options: readonly string[],
): Promise<Plan> {
  const { target, to: tip } = update;
  if (target.kind === 'branch') return planBranch(ctx, open, target.name, update);
  if (target.kind === 'tag') return planTag(open, target.name, update);
  if (target.kind === 'unknown' || tip === null) {
    throw new BadRequest(
      'Push to a branch, a tag, refs/for/<branch>, refs/reviews/<id> or refs/shelve/<branch>.',
    );
  }
  const proposal = { tip, asNew: options.includes('new') };
  if (target.kind === 'review') return planForReview(ctx, open, target.id, proposal);
  const plan = target.kind === 'for' ? planForBranch : planShelf;
  return plan(ctx, open, target.name, proposal);
}

async function planEach(ctx: Context, open: OpenDepot, push: Push): Promise<(Plan | Refusal)[]> {
  const plans: (Plan | Refusal)[] = [];
  for (const update of push.updates) {
    try {
      plans.push(await planUpdate(ctx, open, update, push.options));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      plans.push(error);
    }
  }
  if (!push.atomic || !plans.some((plan) => plan instanceof Refusal)) return plans;
  const together = new BadRequest('Another part of this atomic push was refused.');
  return plans.map((plan) => (plan instanceof Refusal ? plan : together));
}

async function applyPlans(ctx: Context, writer: DepotWriter, plans: Plan[]): Promise<void> {
  const writes = plans.flatMap((plan) => plan.writes);
  const heads = plans.flatMap((plan) => plan.advances ?? []);
  if (heads.length === 0) return writer.apply(...writes);

  const known = [...new Set((await writer.depot.branches()).values())];
  await writer.apply(...writes, {
    moves: [],
    outcomes: [{ kind: 'submitted', data: { heads, known } }],
  });
  await adoptDefaultBranch(ctx, writer);
}

function verdictOn(plan: Plan | Refusal): PushVerdict {
  return plan instanceof Refusal ? { refusal: plan.message } : { storedAs: plan.storedAs };
}

/** Judges each update of a push by itself, then makes all that are allowed as one write. */
export function receivePush(ctx: Context, depot: string, push: Push): Promise<PushResult> {
  const warnings = push.options
    .filter((option) => !KNOWN_OPTIONS.includes(option))
    .map((option) => `Waggle ignored the unknown push option "${option}".`);

  return writeDepot(ctx, depot, async (writer) => {
    const plans = await planEach(ctx, writer, push);
    const accepted = plans.filter((plan): plan is Plan => !(plan instanceof Refusal));
    await applyPlans(ctx, writer, accepted);
    return {
      verdicts: plans.map(verdictOn),
      messages: [...warnings, ...accepted.flatMap((plan) => plan.messages ?? [])],
    };
  });
}
