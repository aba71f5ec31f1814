import type { Context } from '../../core/context.ts';
import { BadRequest, Refusal } from '../../core/errors.ts';
import type { Push, PushResult, PushUpdate, PushVerdict } from '../../depot/depot.ts';
import { type DepotWriter, type OpenDepot, writeDepot } from '../depots/index.ts';
import { refuseMissingLargeFiles } from '../large-files/index.ts';
import { updateFollowers } from './followers.ts';
import { readProposal, unknownOptions } from './options.ts';
import type { Plan } from './plan.ts';
import { type Before, planBranch, planTag, readBefore } from './plan-pointers.ts';
import { planForBranch, planForReview, planShelf } from './plan-proposals.ts';

/** A proposal is judged against its branch as it was, so the same push must not move that. */
function checkBranchStays({ updates }: Push, branch: string): void {
  if (updates.some(({ target }) => target.kind === 'branch' && target.name === branch)) {
    throw new BadRequest(`This push also moves ${branch}. Push that first, by itself.`);
  }
}

async function planUpdate(
  ctx: Context,
  open: OpenDepot,
  { push, before }: { push: Push; before: Before },
  update: PushUpdate,
): Promise<Plan> {
  const { target, to: tip } = update;
  if (target.kind === 'branch') return planBranch(ctx, open, before, target.name, update);
  if (target.kind === 'tag') return planTag(before, target.name, update);
  if (target.kind === 'unknown' || tip === null) {
    throw new BadRequest(
      'Push to a branch, a tag, refs/for/<branch>, refs/reviews/<id> or refs/shelve/<branch>, named in UTF-8.',
    );
  }
  const proposal = await readProposal(ctx, tip, push.options);
  if (proposal.asStack && target.kind !== 'for') {
    throw new BadRequest('Push a stack to refs/for/<branch>.');
  }
  if (target.kind === 'review') return planForReview(ctx, open, target.id, proposal);
  checkBranchStays(push, target.name);
  const plan = target.kind === 'for' ? planForBranch : planShelf;
  return plan(ctx, open, target.name, proposal);
}

async function planEach(
  ctx: Context,
  open: OpenDepot,
  push: Push,
  refused: ReadonlyMap<PushUpdate, Refusal>,
): Promise<(Plan | Refusal)[]> {
  const before = await readBefore(open.depot, push.updates);
  const plans: (Plan | Refusal)[] = [];
  for (const update of push.updates) {
    try {
      plans.push(refused.get(update) ?? (await planUpdate(ctx, open, { push, before }, update)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      plans.push(error);
    }
  }
  if (!push.atomic || !plans.some((plan) => plan instanceof Refusal)) return plans;
  const together = new BadRequest('Another part of this atomic push was refused.');
  return plans.map((plan) => (plan instanceof Refusal ? plan : together));
}

async function applyPlans(writer: DepotWriter, plans: Plan[]): Promise<void> {
  const writes = plans.flatMap((plan) => plan.writes);
  const heads = plans.flatMap((plan) => plan.advances ?? []);
  if (heads.length > 0) {
    const known = [...new Set((await writer.depot.branches()).values())];
    writes.push({ moves: [], outcomes: [{ kind: 'submitted', data: { heads, known } }] });
  }
  await writer.apply(writes);
}

function verdictOn(plan: Plan | Refusal): PushVerdict {
  return plan instanceof Refusal ? { refusal: plan.message } : { storedAs: plan.storedAs };
}

/** Judges each update of a push by itself, then makes all that are allowed as one write. */
export async function receivePush(ctx: Context, depot: string, push: Push): Promise<PushResult> {
  const warnings = unknownOptions(push.options).map(
    (option) => `Waggle ignored the unknown push option "${option}".`,
  );

  const incomplete = await refuseMissingLargeFiles(ctx, depot, push.updates);

  return writeDepot(ctx, depot, async (writer) => {
    const plans = await planEach(ctx, writer, push, incomplete);
    const accepted = plans.filter((plan): plan is Plan => !(plan instanceof Refusal));
    await applyPlans(writer, accepted);
    const heads = accepted.flatMap((plan) => plan.advances ?? []);
    const followed = await updateFollowers(ctx, writer, heads);
    return {
      verdicts: plans.map(verdictOn),
      messages: [...warnings, ...accepted.flatMap((plan) => plan.messages ?? []), ...followed],
    };
  });
}
