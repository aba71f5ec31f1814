// A project's editors choose where its calls go, so each call discloses the review to them.

import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { Affected, Project } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { globalWorkflow } from '../../../../models/rules/automation/workflows.ts';
import { isConfirmed } from '../../../../models/rules/people/confirmation.ts';
import { holdsIn } from '../../../../models/rules/people/privacy.ts';
import { placesIn } from '../../../../models/rules/people/projects.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';

export function editorsSee(
  { actor: { directory } }: Context,
  review: Review,
  project: Project,
): boolean {
  const editors = directory.expand(project.owners.length > 0 ? project.owners : project.members);
  return [...editors].every((id) =>
    can({ id, role: directory.roleOf(id), directory }, 'review.view', review),
  );
}

/**
 * Anyone can create a project, so its calls must not disclose reviews that its editors cannot see.
 */
export function checkMayBeCalled(ctx: Context, review: Review, scope: readonly Affected[]): void {
  const places = placesIn(ctx.actor.directory, scope);
  if (places.length === 0 || holdsIn(review.projects).length === 0) return;
  if (
    places.some(
      ({ project, branch }) => isConfirmed(project, branch) || editorsSee(ctx, review, project),
    )
  )
    return;
  throw new Conflict(
    'The owners of its project may not see this review. An administrator can confirm or delete that project.',
  );
}

/** The same for a test. One of the global workflow is the administrators' choice. */
export function checkMayRun(
  ctx: Context,
  review: Review,
  { test, scope }: Pick<TestRun, 'test' | 'scope'>,
): void {
  const isGlobal = globalWorkflow(ctx.actor.directory).tests.some(({ id }) => `${id}` === test);
  if (!isGlobal) checkMayBeCalled(ctx, review, scope);
}
