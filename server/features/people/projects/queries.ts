import type { Project } from '../../../../models/contracts/people/projects.ts';
import type { Unconfirmed } from '../../../../models/contracts/reviews/privacy.ts';
import { rootsOf } from '../../../../models/rules/people/branch-paths.ts';
import { branchesToConfirm } from '../../../../models/rules/people/confirmation.ts';
import { insidersOf } from '../../../../models/rules/people/projects.ts';
import { namesIn } from '../../../../models/rules/repositories/path-scope.ts';
import { hasAllWords } from '../../../../models/rules/reviews/review-filter.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';

/** A private project does not exist for those outside it. */
export function loadProject({ actor }: Context, id: string): Project {
  authorize(actor, 'site.view');
  const key = id
    .replace(/^swarm-project-/, '')
    .normalize('NFC')
    .toLowerCase();
  const project = actor.directory.projects.get(key);
  if (project && !project.deleted && can(actor, 'project.view', project)) return project;
  throw new NotFound(`There is no project ${id}.`);
}

/** In the order of their names. */
export function listProjects({ actor }: Context, keywords?: string): Project[] {
  authorize(actor, 'site.view');
  return actor.directory.liveProjects
    .filter((project) => can(actor, 'project.view', project))
    .filter(({ id, name, description }) => hasAllWords([id, name, description], keywords))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** The project's depots that someone outside it can read, with all that is committed to them. */
export function exposedDepots(ctx: Context, id: string): string[] {
  const project = loadProject(ctx, id);
  authorize(ctx.actor, 'project.viewSettings', project, ctx.app.settings);
  const { directory } = ctx.actor;
  const insiders = directory.expand(insidersOf(project));
  const roots = project.branches.flatMap(({ paths }) => rootsOf(paths));
  return [...new Set(roots.flatMap((root) => namesIn(root).slice(0, 1)))].filter((depot) => {
    const access = directory.depots.get(depot);
    if (!access?.readers) return true;
    const readers = directory.expand([...access.readers, ...(access.writers ?? [])]);
    return [...readers].some((user) => !insiders.has(user));
  });
}

/** An administrator is shown this much of a private project too, since they decide what it hides. */
export function listUnconfirmed({ actor }: Context): Unconfirmed[] {
  authorize(actor, 'project.confirm');
  return actor.directory.liveProjects.flatMap((project) => {
    const { id, name, owners, revision } = project;
    const paths = branchesToConfirm(project).flatMap((branch) => branch.paths);
    return paths.length > 0 ? { id, name, private: project.private, owners, paths, revision } : [];
  });
}
