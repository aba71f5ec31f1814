// How a branch's rules bind a push or a submit from the editor, and going past them.

import type { Outcomes } from '../../../../models/db/records.ts';
import { demandsOn, mayBypass } from '../../../../models/rules/automation/branch-demands.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { shellWord } from '../../../../models/rules/shell.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { arrivalsOf, lackOf, nameOf, type Submit, wayToReview } from './arrivals.ts';
import { lossOf } from './stand-ins.ts';
import { findStartingPoint } from './starting-points.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    rulesBypassed: { branch: string; from: string | null; to: string | null; reason: string };
  }
}

const ALONE = 'The only account on the server';

/** Null is a branch that does not exist. `bypass` is the reason that the pusher gave. */
export interface BranchMove extends BranchRef {
  from: string | null;
  to: string | null;
  bypass?: string;
  /** False if the caller has just found that no open review is for the branch. */
  hasReviews?: boolean;
  isEdit?: Submit['isEdit'];
}

/** The refusal of a rule, which a bypass can overcome. */
class RuleRefusal extends Forbidden {}

function ruleRefusal(
  ctx: Context,
  place: Omit<Submit, 'from' | 'to'>,
  problem: string,
): RuleRefusal {
  const canBypass = !place.isEdit && mayBypass(ctx.actor.directory, place, ctx.actor.id);
  const offer = canBypass ? ', unless you push with -o bypass="your reason"' : '';
  // The problem goes last, since it can end in a command to paste.
  return new RuleRefusal(`${place.branch} takes only reviewed changes${offer}. ${problem}`);
}

/** A ruled branch starts in an empty depot, or at a commit that a ruled branch has. */
async function checkStart(ctx: Context, place: BranchRef, tip: string): Promise<void> {
  const heads = await ctx.app.depots.open(place.depot).branches();
  if (heads.size === 0) return;
  const ruled = [...heads].filter(([branch]) =>
    demandsOn(ctx.actor.directory, { ...place, branch }),
  );
  const start = await findStartingPoint(ctx, place.depot, new Map(ruled), tip);
  if (start === tip) return;

  const commands = [`${start}:refs/heads/${place.branch}`, `${tip}:refs/for/${place.branch}`].map(
    (refspec) => `git push origin ${shellWord(refspec)}`,
  );
  const advice = start
    ? `Create it first, then ask for a review: ${commands.join(' && ')}`
    : 'No branch with a rule shares history with it, so someone who may bypass the rule has to create it.';
  throw ruleRefusal(ctx, place, `It would start with commits that had no review. ${advice}`);
}

async function checkReviews(ctx: Context, submit: Submit): Promise<void> {
  for await (const arrival of arrivalsOf(ctx, submit)) {
    const { commit, reviewed } = arrival;
    if (!reviewed) {
      const problem = `${nameOf(submit, commit)} has no review. ${wayToReview(submit)}`;
      throw ruleRefusal(ctx, submit, problem);
    }
    const lack =
      (await lackOf(ctx, submit, arrival, reviewed)) ?? (await lossOf(ctx, commit, reviewed));
    if (!lack) continue;
    const problem = `${nameOf(submit, commit)} is in review ${reviewed.review.id}, which ${lack}.`;
    throw ruleRefusal(ctx, submit, problem);
  }
}

async function checkMove(ctx: Context, { from, to, ...place }: BranchMove): Promise<void> {
  if (to === null) throw ruleRefusal(ctx, place, 'It cannot be deleted.');
  if (from === null) return checkStart(ctx, place, to);
  if (!(await ctx.app.depots.open(place.depot).contains(to, from))) {
    throw ruleRefusal(ctx, place, 'It cannot be rewritten.');
  }
  await checkReviews(ctx, { ...place, from, to });
}

/** Where a branch has no rule to name anyone, administrators may. */
export function mayGoPast({ actor }: Context, place: BranchRef): boolean {
  const { directory, id } = actor;
  if (demandsOn(directory, place)) return mayBypass(directory, place, id);
  return can(actor, 'depot.manage') || id === directory.onlyPerson;
}

/** Throws `refusal` unless the move has a reason to go past it, from someone who may. */
export function reasonToBypass(ctx: Context, move: BranchMove, refusal: Forbidden): string {
  const { directory, id } = ctx.actor;
  const reason = move.bypass ?? (id === directory.onlyPerson ? ALONE : null);
  if (reason === null) throw refusal;
  if (mayGoPast(ctx, move)) return reason;
  throw new Forbidden(`You may not bypass the rules of ${move.branch}. ${refusal.message}`);
}

/** Refuses a move that the branch's rules forbid. Returns the reason if it goes past them. */
export async function checkBranchRules(ctx: Context, move: BranchMove): Promise<string | null> {
  if (!demandsOn(ctx.actor.directory, move)) return null;
  try {
    await checkMove(ctx, move);
    return null;
  } catch (error) {
    if (!(error instanceof RuleRefusal)) throw error;
    return reasonToBypass(ctx, move, error);
  }
}

export function recordRulesBypassed(
  _ctx: Context,
  bypass: Outcomes['rulesBypassed'],
  depot: string,
): FinalStep {
  return (tx) => tx.record({ type: 'rules.bypassed', data: { ...bypass, depot } });
}
