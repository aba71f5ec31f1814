import type { Project } from '../../../../models/contracts/people/projects.ts';
import { bareId } from '../../../../models/rules/people/principals.ts';
import { plainActor } from '../../../access/plain-actor.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';

interface Outsider {
  field: string;
  reviewer: string;
}

/** The required default reviewers whose votes could never come, since they may not see the project. */
function outsidersOf({ actor: { directory } }: Context, project: Project): Outsider[] {
  const isShutOut = (id: string): boolean =>
    !can(plainActor(directory, id), 'project.view', project);
  const lists = [
    { field: 'defaults', reviewers: project.defaultReviewers },
    ...project.branches.map((branch, index) => ({
      field: `branches.${index}.defaults`,
      reviewers: branch.defaultReviewers,
    })),
  ];
  return lists.flatMap(({ field, reviewers }) =>
    reviewers
      .filter(({ id, required }) => {
        const holders = [...directory.expand([id])].filter((user) => !directory.disabled.has(user));
        return (
          required && holders.some(isShutOut) && (required === true || holders.every(isShutOut))
        );
      })
      .map(({ id }) => ({ field, reviewer: id })),
  );
}

/** Refuses an edit that adds such a reviewer. An existing one does not block other edits. */
export function checkDefaultReviewers(ctx: Context, before: Project, after: Project): void {
  const known = outsidersOf(ctx, before).map(({ reviewer }) => reviewer);
  const outsider = outsidersOf(ctx, after).find(({ reviewer }) => !known.includes(reviewer));
  if (!outsider) return;
  const name = bareId(outsider.reviewer);
  throw invalidField(
    outsider.field,
    `${name} may not see this private project, so their vote cannot be required. Add them to its members.`,
  );
}
