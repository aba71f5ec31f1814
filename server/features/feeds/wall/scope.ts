import type { Placement } from '../../../../models/contracts/feeds/wall.ts';
import type { Group } from '../../../../models/contracts/people/groups.ts';
import type { Project } from '../../../../models/contracts/people/projects.ts';
import { belongsOn, type WallScope } from '../../../../models/rules/feeds/wall.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Actor, Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { loadGroup, loadProject } from '../../people/index.ts';

/** The project or group that a wall is about. Refuses a wall that the actor may not see. */
export function loadWallOwner(ctx: Context, scope: WallScope): Project | Group | null {
  authorize(ctx.actor, 'site.view');
  if (scope.kind === 'global') return null;
  const owner = scope.kind === 'project' ? loadProject(ctx, scope.id) : loadGroup(ctx, scope.id);
  // Events use the exact id, so a wall that is spelled another way would never get any.
  if (owner.id !== scope.id) throw new NotFound(`There is no ${scope.kind} ${scope.id}.`);
  return owner;
}

export function shows(viewer: Actor, scope: WallScope, thing: Placement | null): boolean {
  if (!thing) return false;
  return belongsOn(scope, thing, viewer.directory) && can(viewer, 'review.view', thing);
}
