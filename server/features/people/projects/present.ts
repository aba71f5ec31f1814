import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import type {
  BranchView,
  Defaults,
  Project,
  ProjectBranch,
  ProjectView,
} from '../../../../models/contracts/people/projects.ts';
import { branchesToConfirm } from '../../../../models/rules/people/confirmation.ts';
import { groupsIn, usersIn } from '../../../../models/rules/people/principals.ts';
import { moderatorsOf } from '../../../../models/rules/people/projects.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { openDeploy, openTests } from './calls.ts';

function presentDefaults(reviewers: readonly Reviewer[]): Defaults {
  const entries = reviewers.map(({ id, required }) => [id, { required }]);
  return { reviewers: entries.length > 0 ? Object.fromEntries(entries) : [] };
}

function presentBranch({ defaultReviewers, moderators, ...branch }: ProjectBranch): BranchView {
  return {
    ...branch,
    moderators: usersIn(moderators),
    'moderators-groups': groupsIn(moderators),
    defaults: presentDefaults(defaultReviewers),
  };
}

export function presentProject(ctx: Context, project: Project): ProjectView {
  const { actor, app } = ctx;
  const { defaultReviewers, emailFlags, members, tests, deploy, ...rest } = project;
  const { wasPrivate, confirmedPaths, ...basics } = rest;
  const { directory } = actor;
  const canEdit = can(actor, 'project.edit', project);
  return {
    ...basics,
    ...(canEdit && {
      tests: openTests(ctx, project, 'form'),
      deploy: openDeploy(ctx, project, 'form'),
    }),
    unconfirmedBranches: branchesToConfirm(project).map(({ id }) => id),
    members: usersIn(members),
    subgroups: groupsIn(members),
    branches: project.branches.map(presentBranch),
    defaults: presentDefaults(defaultReviewers),
    emailFlags: {
      review_email_project_members: emailFlags.review_email_project_members ? '1' : '0',
      change_email_project_users: emailFlags.change_email_project_users ? '1' : '0',
    },
    memberCount: directory.expand(members).size,
    isMember: directory.includes(members, actor.id),
    isOwner: directory.includes(project.owners, actor.id),
    isModerator: directory.includes(moderatorsOf(project), actor.id),
    isPrivate: project.private,
    canEdit,
    canRelease: wasPrivate && can(actor, 'project.release', project),
    canRename: canEdit && can(actor, 'project.rename', app.settings),
    canEditBranches: canEdit && can(actor, 'project.editBranches', app.settings),
    canViewSettings: can(actor, 'project.viewSettings', project, app.settings),
  };
}
