import { calls } from '../../../models/contracts/calls.ts';
import type { Reviewer } from '../../../models/contracts/people/principals.ts';
import type { Defaults, ProjectView } from '../../../models/contracts/people/projects.ts';
import { loadProject } from '../../features/people/index.ts';
import { routeWith } from '../../http/route.ts';
import { byKind, mapOf } from '../shared/maps.ts';
import { native, only } from '../shared/native.ts';

/** v9 lists users and groups separately, and gives an optional reviewer no data. */
export function v9Reviewers(reviewers: [string, Pick<Reviewer, 'required'>][]): object {
  const { users, groups } = byKind(
    reviewers.map(([id, { required }]) => [id, required ? { required } : []]),
  );
  return { users: mapOf(users), groups: mapOf(groups) };
}

function v9Defaults({ reviewers }: Defaults): object {
  return { reviewers: Array.isArray(reviewers) ? [] : v9Reviewers(Object.entries(reviewers)) };
}

function v9Project({ defaults, branches, ...shared }: ProjectView): object {
  return {
    ...shared,
    defaults: v9Defaults(defaults),
    branches: branches.map((branch) => ({ ...branch, defaults: v9Defaults(branch.defaults) })),
  };
}

const ONE_PROJECT = ['GET /projects/:id', 'POST /projects', 'PATCH /projects/:id'] as const;

export const projectRoutes = [
  routeWith('GET /projects', calls['GET /projects'], async (ctx, input, exchange) => {
    const { projects, totalCount } = await native('GET /projects', ctx, input, exchange);
    return { projects: projects.map(v9Project), totalCount };
  }),

  ...ONE_PROJECT.map((name) =>
    routeWith(name, calls[name], async (ctx, input, exchange) => ({
      project: v9Project(only((await native(name, ctx, input, exchange)).projects)),
    })),
  ),

  routeWith('DELETE /projects/:id', calls['DELETE /projects/:id'], async (ctx, input, exchange) => {
    const { id } = loadProject(ctx, input.params.id);
    await native('DELETE /projects/:id', ctx, input, exchange);
    return { id };
  }),
];
