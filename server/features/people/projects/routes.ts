import type { ProjectView } from '../../../../models/contracts/people/projects.ts';
import { usesWorkflow } from '../../../../models/rules/people/projects.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import type { Context } from '../../../core/context.ts';
import { route } from '../../../http/route.ts';
import { createProject, deleteProject, editProject, type Saved } from './commands.ts';
import { presentProject } from './present.ts';
import { exposedDepots, listProjects, loadProject } from './queries.ts';

async function saved(
  ctx: Context,
  { project, hiddenReviews }: Saved,
): Promise<{ projects: ProjectView[]; hiddenReviews: number }> {
  return { projects: [presentProject(await withFreshDirectory(ctx), project)], hiddenReviews };
}

export const projectRoutes = [
  route('GET /projects', async (ctx, { query }) => {
    const projects = listProjects(ctx, query.keywords)
      .filter((project) => query.workflow === undefined || usesWorkflow(project, query.workflow))
      .map((project) => presentProject(ctx, project));
    return { projects, totalCount: projects.length };
  }),

  route('GET /projects/:id', async (ctx, { params }) => ({
    projects: [presentProject(ctx, loadProject(ctx, params.id))],
  })),

  route('POST /projects', async (ctx, { body }) => saved(ctx, await createProject(ctx, body))),

  route('PATCH /projects/:id', async (ctx, { params, body }) =>
    saved(ctx, await editProject(ctx, params.id, body)),
  ),

  route('DELETE /projects/:id', async (ctx, { params }) => {
    await deleteProject(ctx, params.id);
    return {};
  }),

  route('GET /projects/:id/exposure', async (ctx, { params }) => ({
    depots: exposedDepots(ctx, params.id),
  })),
];
