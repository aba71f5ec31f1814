import { z } from 'zod';
import { CallUrl } from '../outbound.ts';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  EmptyMap,
  ExpectedRevision,
  Flag,
  Id,
  integerFrom,
  Label,
  lineOfUpTo,
  listOf,
  MultilineText,
  Nothing,
} from '../primitives.ts';
import { Names, Requirement, Reviewer, ReviewersInput } from './principals.ts';

/** What a project, and each of its branches, asks of the reviews that touch it. */
export const ReviewDemands = z.object({
  defaultReviewers: z.array(Reviewer),
  /** The default reviewers cannot leave, be removed or be made less required. */
  retainDefaultReviewers: z.boolean(),
  /** On a branch, null means the project's. 0 is off. */
  minimumUpVotes: z.int().nullable(),
  /** On a branch, null means the project's. */
  workflow: z.int().nullable(),
});
export type ReviewDemands = z.infer<typeof ReviewDemands>;

/** A named set of paths in a project. It need not be a branch in Git. */
export const ProjectBranch = ReviewDemands.extend({
  id: z.string(),
  name: z.string(),
  paths: z.array(z.string()),
  /** Principals. */
  moderators: z.array(z.string()),
});
export type ProjectBranch = z.infer<typeof ProjectBranch>;

const PostFormat = z.enum(['url', 'json']);

/** The project's own calls for each new version. Only those who edit it see them. */
export const ProjectCalls = z.object({
  tests: z.object({
    enabled: z.boolean(),
    url: z.string(),
    postBody: z.string(),
    postFormat: PostFormat,
  }),
  deploy: z.object({ enabled: z.boolean(), url: z.string() }),
});
export type ProjectCalls = z.infer<typeof ProjectCalls>;

/** An administrator set the call up, so it may reach private addresses. */
const Trust = { isTrusted: z.boolean().optional() };

export const Project = ReviewDemands.extend({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  /** Principals. */
  members: z.array(z.string()),
  owners: z.array(z.string()),
  private: z.boolean(),
  /** It may hold reviews even after it is made public. */
  wasPrivate: z.boolean(),
  /** The lists of paths that an administrator has confirmed. */
  confirmedPaths: z.array(z.array(z.string())),
  /** A deleted project is only hidden, so that its old reviews stay as private as they were. */
  deleted: z.boolean(),
  branches: z.array(ProjectBranch),
  /** Their addresses and the body are encrypted. */
  tests: ProjectCalls.shape.tests.extend(Trust),
  deploy: ProjectCalls.shape.deploy.extend(Trust),
  /** The query that finds its jobs. Empty, it has none. */
  jobview: z.string(),
  emailFlags: z.object({
    review_email_project_members: z.boolean(),
    change_email_project_users: z.boolean(),
  }),
  revision: z.int(),
});
export type Project = z.infer<typeof Project>;

/** A project that a change touches, with the ids of the branches that it does so through. */
export const Affected = z.object({
  id: z.string(),
  branches: z.array(z.string()),
  /** The project keeps it private: only its people, and this author, see it. */
  hold: z.object({ author: z.string().nullable() }).optional(),
  /** The project has made it public on purpose. */
  released: z.literal(true).optional(),
});
export type Affected = z.infer<typeof Affected>;

/** The same on the wire: branch ids by project id. */
export const AffectedMap = z.union([EmptyMap, z.record(z.string(), z.array(z.string()))]);
export type AffectedMap = z.infer<typeof AffectedMap>;

export const Defaults = z.object({
  reviewers: z.union([EmptyMap, z.record(z.string(), z.object({ required: Requirement }))]),
});
export type Defaults = z.infer<typeof Defaults>;

// On the wire, users and groups stand in separate lists.
export const BranchView = ProjectBranch.omit({ defaultReviewers: true }).extend({
  'moderators-groups': z.array(z.string()),
  defaults: Defaults,
});
export type BranchView = z.infer<typeof BranchView>;

const Switch = z.enum(['0', '1']);

export const ProjectView = Project.omit({
  defaultReviewers: true,
  wasPrivate: true,
  confirmedPaths: true,
}).extend({
  /** The ids of the branches whose paths wait for an administrator. */
  unconfirmedBranches: z.array(z.string()),
  ...ProjectCalls.partial().shape,
  subgroups: z.array(z.string()),
  branches: z.array(BranchView),
  defaults: Defaults,
  emailFlags: z.object({
    review_email_project_members: Switch,
    change_email_project_users: Switch,
  }),
  /** With the members of its groups. */
  memberCount: z.int(),
  isMember: z.boolean(),
  isOwner: z.boolean(),
  isModerator: z.boolean(),
  isPrivate: z.boolean(),
  canEdit: z.boolean(),
  canRename: z.boolean(),
  /** It is or was private, and the viewer may release its reviews. */
  canRelease: z.boolean(),
  canEditBranches: z.boolean(),
  canViewSettings: z.boolean(),
});
export type ProjectView = z.infer<typeof ProjectView>;

/** Left out, it stays as it is. Empty, it is cleared. */
function clearable<Value>(
  schema: z.ZodType<Value, unknown>,
): z.ZodOptional<z.ZodType<Value | null, unknown>> {
  return z.preprocess((value) => (value === '' ? null : value), schema.nullable()).optional();
}

const DemandsInput = z.object({
  defaults: z
    .preprocess(
      (value) => (Array.isArray(value) && value.length === 0 ? {} : value),
      z.object({ reviewers: ReviewersInput.default([]) }),
    )
    .optional(),
  retainDefaultReviewers: Flag.optional(),
  minimumUpVotes: clearable(integerFrom(0)),
  workflow: clearable(Id),
});
export type DemandsInput = z.infer<typeof DemandsInput>;

export const BranchInput = DemandsInput.extend({
  /** Keeps a renamed branch on its reviews. A new branch's is made from its name. */
  id: blankable(z.string()),
  name: Label.normalize('NFC'),
  /** Each entry may hold several lines. */
  paths: listOf(z.string()),
  moderators: Names.optional(),
  'moderators-groups': Names.optional(),
});
export type BranchInput = z.infer<typeof BranchInput>;

const CallInput = z.object({ enabled: Flag.default(false), url: blankable(CallUrl) });

const ProjectName = lineOfUpTo(1000).normalize('NFC');

export const ProjectEdit = DemandsInput.extend({
  name: ProjectName.optional(),
  description: MultilineText.optional(),
  /** May name groups too, by their prefixed ids. */
  members: Names.optional(),
  subgroups: Names.optional(),
  owners: Names.optional(),
  private: Flag.optional(),
  branches: z.array(BranchInput).max(500).optional(),
  tests: CallInput.extend({
    postBody: MultilineText.nullish(),
    postFormat: blankable(anyCaseOf(PostFormat.options)),
  }).optional(),
  deploy: CallInput.optional(),
  jobview: z.string().trim().optional(),
  emailFlags: z
    .object({
      review_email_project_members: Flag.optional(),
      change_email_project_users: Flag.optional(),
    })
    .optional(),
  revision: ExpectedRevision,
});
export type ProjectEdit = z.infer<typeof ProjectEdit>;

export const NewProject = ProjectEdit.extend({ name: ProjectName });
export type NewProject = z.infer<typeof NewProject>;

const ProjectParams = z.object({ id: z.string() });
const Projects = z.object({ projects: z.array(ProjectView) });
const SavedProjects = Projects.extend({
  /** How many existing reviews the save has made private. */
  hiddenReviews: z.int(),
});

export const projectCalls = {
  'GET /projects': {
    summary: 'List projects, by name',
    query: z.object({ keywords: blankable(z.string().max(200)), workflow: blankable(Id) }),
    reply: Projects.extend({ totalCount: z.int() }),
  },
  'GET /projects/:id': { summary: 'Get a project', params: ProjectParams, reply: Projects },
  'POST /projects': { summary: 'Create a project', body: NewProject, reply: SavedProjects },
  'PATCH /projects/:id': {
    summary: 'Change a project',
    params: ProjectParams,
    body: ProjectEdit,
    reply: SavedProjects,
  },
  'DELETE /projects/:id': { summary: 'Delete a project', params: ProjectParams, reply: Nothing },
  'GET /projects/:id/exposure': {
    summary: "List a project's depots that people outside it can read",
    params: ProjectParams,
    reply: z.object({ depots: z.array(z.string()) }),
  },
} satisfies CallTable;
