import type { Workflow } from '../../../../models/contracts/automation/workflows.ts';
import type { Review, Transition } from '../../../../models/contracts/reviews/reviews.ts';
import { mayBypass } from '../../../../models/rules/automation/branch-demands.ts';
import { endedBy, fullStateOf } from '../../../../models/rules/automation/workflows.ts';
import type { Standards } from '../../../../models/rules/reviews/requirements/standards.ts';
import type { Mover } from '../../../../models/rules/reviews/transitions.ts';
import { bypassObstacle, obstacleTo } from '../../../../models/rules/reviews/transitions.ts';
import { plainActor } from '../../../access/plain-actor.ts';
import { can, isSuper, signedIn } from '../../../access/policy.ts';
import { isLoginPrevented } from '../../../access/prevented-logins.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, Forbidden } from '../../../core/errors.ts';

export function standardsFor({ actor, app }: Context): Standards {
  const { directory } = actor;
  return {
    directory,
    rules: app.settings.reviews,
    sees: (project) => can(actor, 'project.view', project),
    barrierFor(id, review): ReturnType<Standards['barrierFor']> {
      if (directory.disabled.has(id) || isLoginPrevented(app, id)) return 'disabled';
      return can(plainActor(directory, id), 'review.view', review) ? null : 'noAccess';
    },
  };
}

export function moverFor(ctx: Context): Mover {
  return { ...standardsFor(ctx), user: signedIn(ctx.actor), isSuper: isSuper(ctx.actor) };
}

/** The workflow that keeps the actor from giving a review another version, if one does. */
export function workflowThatEnded({ actor, app }: Context, review: Review): Workflow | null {
  return endedBy(review, actor.directory, {
    user: actor.id,
    endStates: app.settings.reviews.end_states,
  });
}

/** A workflow's refusal names it, as far as the actor may know of it, and says what to do. */
export function workflowRefusal(
  { actor }: Context,
  workflow: Workflow,
  what: string,
  advice: string,
): Forbidden {
  const name = can(actor, 'workflow.view', workflow)
    ? `The workflow "${workflow.name}"`
    : "A project's workflow";
  return new Forbidden(`${name} rejects ${what}. ${advice}`);
}

export function checkNotEnded(ctx: Context, review: Review): void {
  const workflow = workflowThatEnded(ctx, review);
  if (!workflow) return;
  const state = fullStateOf(review) === 'approved:commit' ? 'committed' : review.state;
  const advice = `Review ${review.id} is ${state}. Start another review, or reopen this one first.`;
  throw workflowRefusal(ctx, workflow, 'updates of a review in an end state', advice);
}

export function checkMove(ctx: Context, review: Review, move: Transition): void {
  const obstacle = obstacleTo(move, review, moverFor(ctx));
  if (obstacle) throw new Conflict(`That is not possible for review ${review.id}: ${obstacle}.`);
}

export function checkBypass(ctx: Context, review: Review): void {
  if (!mayBypass(ctx.actor.directory, review, ctx.actor.id)) {
    throw new Forbidden(`You may not bypass the rules of ${review.branch}.`);
  }
  const obstacle = bypassObstacle(review, moverFor(ctx));
  if (obstacle) throw new Conflict(`That is not possible for review ${review.id}: ${obstacle}.`);
}
