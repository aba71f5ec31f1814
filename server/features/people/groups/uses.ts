import type { Group } from '../../../../models/contracts/people/groups.ts';
import type { Project } from '../../../../models/contracts/people/projects.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { insidersOf } from '../../../../models/rules/people/projects.ts';
import { participantFacet } from '../../../../models/rules/reviews/review-criteria.ts';
import { withFacets } from '../../../../models/rules/reviews/review-keys.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';

const MAX_NAMED_REVIEWS = 5;

function principalsOf(project: Project): string[] {
  const defaults = [project, ...project.branches].flatMap((one) => one.defaultReviewers);
  return [...insidersOf(project), ...defaults.map(({ id }) => id)];
}

/** What still refers to a group. Things that the actor may not see are not named. */
export async function usesOf({ actor, db }: Context, group: Group): Promise<string[]> {
  const { directory } = actor;
  const id = asPrincipal(group.id);
  const reviews = await db.reviews.find(
    {
      participants: { $elemMatch: { id, required: { $ne: false } } },
      ...withFacets([participantFacet(id)], ['opened']),
    },
    { limit: MAX_NAMED_REVIEWS },
  );
  const uses = [
    ...[...directory.groups.values()]
      .filter(({ subgroups }) => subgroups.includes(group.id))
      .map(({ name }) => `the group ${name}`),
    ...directory.liveProjects
      .filter((project) => principalsOf(project).includes(id))
      .map((project) =>
        can(actor, 'project.view', project) ? `the project ${project.name}` : 'a private project',
      ),
    ...[...directory.depots.values()]
      .filter(({ readers, writers }) => readers?.includes(id) || writers?.includes(id))
      .map(({ name }) =>
        can(actor, 'depot.read', { depot: name }) ? `the depot ${name}` : 'a depot',
      ),
    ...(
      await db.depots.find(unindexed({ $or: [{ 'rules.bypass': id }, { 'tagRules.movers': id }] }))
    ).map(({ name }) =>
      can(actor, 'depot.read', { depot: name }) ? `the rules of ${name}` : 'a depot',
    ),
    ...[...directory.workflows.values()]
      .filter(({ owners, exclusions }) => [...owners, ...exclusions].includes(id))
      .map((one) => (can(actor, 'workflow.view', one) ? `the workflow ${one.name}` : 'a workflow')),
    ...[...directory.testDefinitions.values()]
      .filter(({ owners }) => owners.includes(id))
      .map((one) => (can(actor, 'testDefinition.view', one) ? `the test ${one.name}` : 'a test')),
    ...reviews.map((review) =>
      can(actor, 'review.view', review) ? `review ${review.id}` : 'a review',
    ),
  ];
  return [...new Set(uses)];
}
