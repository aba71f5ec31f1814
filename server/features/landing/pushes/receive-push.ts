import type { BranchHead } from '../../../../models/db/records.ts';
import { namesClash } from '../../../../models/rules/repositories/depots.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, Conflict, Refusal } from '../../../core/errors.ts';
import type { Push, PushResult, PushUpdate, PushVerdict } from '../../../depot/depot.ts';
import {
  type DepotWrite,
  type OpenDepot,
  type Planner,
  refuseMissingLargeFiles,
  writeRehearsed,
} from '../../repositories/index.ts';
import {
  branchesWithOpenReviews,
  followDeletedBranches,
  MissingWork,
} from '../../reviews/index.ts';
import { findFastForwards } from './fast-forwards.ts';
import { rehearseFollowers, updateFollowers } from './followers.ts';
import {
  bypassIn,
  ignoredOptions,
  readProposal,
  unmetLimit,
  withDeclaredOptions,
} from './options.ts';
import type { Plan } from './plan.ts';
import {
  noteUpdate,
  type Pointers,
  planBranch,
  planGitNotes,
  planTag,
  readPointers,
} from './plan-pointers.ts';
import { planForBranch, planForReview, planShelf } from './plan-proposals.ts';
import { unknownTarget } from './screen-push.ts';

/** A proposal is judged against its branch as it was, so the same push must not move that. */
function checkBranchStays({ updates }: Push, branch: string): void {
  if (updates.some(({ target }) => target.kind === 'branch' && target.name === branch)) {
    throw new BadRequest(`This push also moves ${branch}. Push that first, by itself.`);
  }
}

/** What is found out once for all of a push's updates. */
interface Survey {
  push: Push;
  pointers: Pointers;
  /** The pushed branches that an open review is for. */
  reviewed: ReadonlySet<string>;
  fastForwards: ReadonlySet<PushUpdate>;
}

async function surveyPush(ctx: Context, { info, depot }: OpenDepot, push: Push): Promise<Survey> {
  const { updates } = push;
  const branches = updates.flatMap(({ target }) => (target.kind === 'branch' ? target.name : []));
  return {
    push,
    pointers: await readPointers(depot, updates),
    reviewed: await branchesWithOpenReviews(ctx, info.name, branches),
    fastForwards: await findFastForwards(depot, updates),
  };
}

async function planUpdate(
  ctx: Context,
  open: OpenDepot,
  { push, pointers, reviewed, fastForwards }: Survey,
  update: PushUpdate,
): Promise<Plan> {
  const { target, to: tip } = update;
  if (target.kind === 'branch') {
    const bypass = bypassIn(push.options);
    const known = {
      hasReviews: reviewed.has(target.name),
      isFastForward: fastForwards.has(update),
    };
    return planBranch(ctx, open, pointers, target.name, { ...update, bypass, ...known });
  }
  if (target.kind === 'tag') return planTag(ctx, open, pointers, target.name, update);
  if (target.kind === 'notes') return planGitNotes(ctx, open, target.name, update);
  if (target.kind === 'unknown' || tip === null) throw unknownTarget();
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
): Promise<Map<PushUpdate, Plan | Refusal>> {
  const survey = await surveyPush(ctx, open, push);
  const plans = new Map<PushUpdate, Plan | Refusal>(refused);
  // Deletions go first, since they free names for the other updates.
  const inOrder = push.updates.toSorted((a, b) => Number(a.to !== null) - Number(b.to !== null));
  for (const update of inOrder.filter((one) => !refused.has(one))) {
    try {
      const plan = await planUpdate(ctx, open, survey, update);
      plans.set(update, await withDeclaredOptions(ctx, plan, push.options));
      noteUpdate(survey.pointers, update);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      plans.set(update, error);
    }
  }
  return plans;
}

/** Whether a deletion and a new branch or tag are the two halves of a rename. */
function isRename(deletion: PushUpdate, creation: PushUpdate): boolean {
  const [before, after] = [deletion.target, creation.target];
  if (deletion.to !== null || creation.from !== null || before.kind !== after.kind) return false;
  const clashes = 'name' in before && 'name' in after && namesClash(before.name, after.name);
  return clashes || deletion.from === creation.to;
}

/** One plan for each update, in order. No refusal leaves half of a rename, or of an atomic push. */
async function planAll(
  ctx: Context,
  open: OpenDepot,
  push: Push,
  refused: ReadonlyMap<PushUpdate, Refusal>,
): Promise<(Plan | Refusal)[]> {
  const plans = await planEach(ctx, open, push, refused);
  const failed = push.updates.filter((update) => plans.get(update) instanceof Refusal);
  if (push.atomic && failed.length > 0) {
    const together = new BadRequest('Another part of this atomic push was refused.');
    return push.updates.map((update) => (failed.includes(update) && plans.get(update)) || together);
  }
  const halves = push.updates.filter(
    (update) => !failed.includes(update) && failed.some((other) => isRename(update, other)),
  );
  if (halves.length === 0) return push.updates.flatMap((update) => plans.get(update) ?? []);
  const stays = new Conflict('It stays, since its new name was refused.');
  // Another update may have counted on a name that now stays taken.
  const known = [...plans].filter(
    (entry): entry is [PushUpdate, Refusal] => entry[1] instanceof Refusal,
  );
  return planAll(
    ctx,
    open,
    push,
    new Map([...known, ...halves.map((half) => [half, stays] as const)]),
  );
}

interface PushPlan {
  plans: (Plan | Refusal)[];
  accepted: Plan[];
  heads: BranchHead[];
  writes: DepotWrite[];
}

async function planWhole(
  ctx: Context,
  open: OpenDepot,
  push: Push,
  refused: ReadonlyMap<PushUpdate, Refusal>,
): Promise<PushPlan> {
  const plans = await planAll(ctx, open, push, refused);
  const accepted = plans.filter((plan): plan is Plan => !(plan instanceof Refusal));
  const writes = accepted.flatMap((plan) => plan.writes);
  const heads = accepted.flatMap((plan) => plan.advances ?? []);
  if (heads.length > 0) {
    const known = [...new Set((await open.depot.branches()).values())];
    writes.push({ moves: [], outcomes: [{ kind: 'submitted', data: { heads, known } }] });
  }
  return { plans, accepted, heads, writes };
}

function messagesOf(plan: Plan | Refusal): string[] {
  if (plan instanceof MissingWork) return ['', plan.message, ...plan.advice];
  return plan instanceof Refusal ? [] : (plan.messages ?? []);
}

function verdictOn(plan: Plan | Refusal): PushVerdict {
  return plan instanceof Refusal ? { refusal: plan.message } : { storedAs: plan.storedAs };
}

/** A depot whose default branch does not exist takes one of those that are pushed. */
async function newDefaultBranch({ db }: Context, { info }: OpenDepot): Promise<string[]> {
  const branch = (await db.depots.findOne({ name: info.name }))?.defaultBranch;
  if (branch === info.defaultBranch) return [];
  return [
    `The default branch is now ${branch}. An administrator can change it in the depot's settings.`,
  ];
}

/** Judges each update of a push by itself, then makes all that are allowed as one write. */
export async function receivePush(asking: Context, depot: string, push: Push): Promise<PushResult> {
  const refusal = unmetLimit(asking, push.options);
  if (refusal) return { verdicts: push.updates.map(() => ({ refusal })), messages: [] };

  const incomplete = await refuseMissingLargeFiles(asking, depot, push.updates);

  const planPush = (planner: Planner): Promise<PushPlan> =>
    planner('push', (planning, open) => planWhole(planning, open, push, incomplete));

  return writeRehearsed(asking, depot, {
    async rehearse(planner): Promise<void> {
      const { heads } = await planPush(planner);
      await rehearseFollowers(asking, planner, depot, heads);
    },

    async perform(ctx, writer, planner): Promise<PushResult> {
      const { plans, accepted, heads, writes } = await planPush(planner);
      await writer.apply(writes);
      const warnings = [
        ...ignoredOptions(ctx, push.options, accepted),
        ...(heads.length > 0 ? await newDefaultBranch(ctx, writer) : []),
      ];
      const moves = accepted.flatMap((plan) => plan.branchMove ?? []);
      const retargeted = await followDeletedBranches(ctx, writer, moves);
      const followed = await updateFollowers(ctx, { writer, planner }, heads);
      return {
        verdicts: plans.map(verdictOn),
        messages: [...warnings, ...plans.flatMap(messagesOf), ...retargeted, ...followed],
      };
    },
  });
}
