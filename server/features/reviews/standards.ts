import type { Standards } from '../../../models/rules/readiness.ts';
import type { Mover } from '../../../models/rules/transitions.ts';
import { can, isSuper, signedIn } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';

export function standardsFor({ actor, app }: Context): Standards {
  return {
    directory: actor.directory,
    rules: app.settings.reviews,
    sees: (project) => can(actor, 'project.view', project),
  };
}

export function moverFor(ctx: Context): Mover {
  return { ...standardsFor(ctx), user: signedIn(ctx.actor), isSuper: isSuper(ctx.actor) };
}
