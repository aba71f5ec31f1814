// A project as its settings form holds it.

import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import type {
  BranchView,
  DemandsInput,
  ProjectCalls,
  ProjectEdit,
  ProjectView,
} from '../../../../models/contracts/people/projects.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { NO_CALLS } from '../../../../models/rules/people/projects.ts';

export const NAME_RULES = { required: true, maxLength: 1000, pattern: '.*\\S.*' };

interface RequirementValues {
  defaults: Reviewer[];
  retainDefaultReviewers: boolean;
  /** Empty for none. */
  minimumUpVotes: number | string;
  workflow: string;
}

export interface BranchValues extends RequirementValues {
  /** Tells the subforms apart, also before a branch has an id. */
  key: string;
  id?: string;
  name: string;
  paths: string;
  isModerated: boolean;
  moderators: string[];
}

export interface ProjectValues extends RequirementValues, ProjectCalls {
  name: string;
  description: string;
  members: string[];
  hasOwners: boolean;
  owners: string[];
  private: boolean;
  branches: BranchValues[];
  jobview: string;
  emailFlags: { review_email_project_members: boolean; change_email_project_users: boolean };
}

export function membersOf({ members, subgroups }: ProjectView): string[] {
  return [...members, ...subgroups.map(asPrincipal)];
}

export function moderatorsOf(branch: BranchView): string[] {
  return [...branch.moderators, ...branch['moderators-groups'].map(asPrincipal)];
}

function requirementValues(of: ProjectView | BranchView): RequirementValues {
  return {
    defaults: Object.entries(of.defaults.reviewers).map(([id, { required }]) => ({ id, required })),
    retainDefaultReviewers: of.retainDefaultReviewers,
    minimumUpVotes: of.minimumUpVotes ?? '',
    workflow: String(of.workflow ?? ''),
  };
}

export function blankBranch(key: string): BranchValues {
  const demands = { defaults: [], retainDefaultReviewers: false, minimumUpVotes: '', workflow: '' };
  return { ...demands, key, name: '', paths: '', isModerated: false, moderators: [] };
}

/**
 * What a first branch probably is: the main line of the only depot, or of the project's namesake.
 */
export function likelyBranch(
  project: string,
  depots: readonly { name: string; defaultBranch: string }[],
): Partial<BranchValues> {
  const namesake = depots.find(({ name }) => name.toLowerCase() === project.trim().toLowerCase());
  const depot = depots.length === 1 ? depots[0] : namesake;
  if (!depot) return {};
  return { name: depot.defaultBranch, paths: `//${depot.name}/${depot.defaultBranch}/...` };
}

export function valuesOf(project: ProjectView): ProjectValues {
  const { name, description, owners, emailFlags } = project;
  return {
    ...requirementValues(project),
    tests: project.tests ?? NO_CALLS.tests,
    deploy: project.deploy ?? NO_CALLS.deploy,
    name,
    description,
    members: membersOf(project),
    hasOwners: owners.length > 0,
    owners,
    private: project.private,
    jobview: project.jobview,
    branches: project.branches.map((branch) => ({
      ...requirementValues(branch),
      key: branch.id,
      id: branch.id,
      name: branch.name,
      paths: branch.paths.join('\n'),
      isModerated: moderatorsOf(branch).length > 0,
      moderators: moderatorsOf(branch),
    })),
    emailFlags: {
      review_email_project_members: emailFlags.review_email_project_members === '1',
      change_email_project_users: emailFlags.change_email_project_users === '1',
    },
  };
}

function requirementsInput({
  defaults,
  retainDefaultReviewers,
  minimumUpVotes,
  workflow,
}: RequirementValues): DemandsInput {
  return {
    defaults: { reviewers: defaults },
    retainDefaultReviewers,
    minimumUpVotes: minimumUpVotes === '' ? null : Number(minimumUpVotes),
    workflow: Number(workflow) || null,
  };
}

export function editOf(values: ProjectValues): ProjectEdit {
  const { name, description, members, tests, deploy, emailFlags } = values;
  return {
    ...requirementsInput(values),
    name,
    description,
    members,
    subgroups: [],
    owners: values.hasOwners ? values.owners : [],
    private: values.private,
    jobview: values.jobview,
    branches: values.branches.map((branch) => ({
      ...requirementsInput(branch),
      id: branch.id,
      name: branch.name,
      paths: [branch.paths],
      moderators: branch.isModerated ? branch.moderators : [],
    })),
    tests,
    deploy,
    emailFlags,
  };
}

export type SaveWarning = 'notOwner' | 'notMember' | 'noAccess';

/** How a save would shut out whoever makes it. `selves` are their id and their groups'. */
export function warningsFor(edit: ProjectEdit, selves: readonly string[]): SaveWarning[] {
  const isIn = (ids: readonly string[] = []): boolean => ids.some((id) => selves.includes(id));
  const { owners = [], members, branches = [] } = edit;
  const isInsider =
    isIn(owners) || isIn(members) || branches.some(({ moderators }) => isIn(moderators));
  const warnings: SaveWarning[] = [];
  if (owners.length > 0 && !isIn(owners)) warnings.push('notOwner');
  if (owners.length === 0 && !isIn(members)) warnings.push('notMember');
  if (edit.private && !isInsider) warnings.push('noAccess');
  return warnings;
}
