import type { EventData } from '../../../../models/contracts/events.ts';
import type { Wall } from '../../../../models/contracts/feeds/wall.ts';
import type { WallScope } from '../../../../models/rules/feeds/wall.ts';
import type { Actor, Context } from '../../../core/context.ts';
import { listPresentations } from '../../reviews/index.ts';
import { shows } from './scope.ts';
import { loadUserSummaries } from './user-summaries.ts';

/** A presentation is on the walls that its review is on. */
export function showsPresentation(
  viewer: Actor,
  scope: WallScope,
  { depot, projects, author }: EventData<'presentation.changed'>,
): boolean {
  return shows(viewer, scope, { depot, projects, people: [author] });
}

export async function loadPresentations(
  ctx: Context,
  scope: WallScope,
): Promise<Pick<Wall, 'presentations' | 'presenters'>> {
  const presentations = (await listPresentations(ctx))
    .filter((one) => showsPresentation(ctx.actor, scope, one))
    .map(({ presentation }) => presentation);
  const users = [...new Set(presentations.flatMap(({ presenters }) => presenters))];
  return { presentations, presenters: users.map(await loadUserSummaries(ctx, users)) };
}
