import { z } from 'zod';
import { Project, ProjectEdit } from '../people/projects.ts';
import { blankable, type CallTable, ExpectedRevision, event, Id, Nothing } from '../primitives.ts';

/** A project whose paths an administrator is asked to confirm. */
export const Unconfirmed = z.object({
  id: z.string(),
  name: z.string(),
  private: z.boolean(),
  owners: z.array(z.string()),
  paths: z.array(z.string()),
  revision: z.int(),
});
export type Unconfirmed = z.infer<typeof Unconfirmed>;

export const privacyEvents = [
  /** A private project's paths were applied to the reviews and changes that a depot already has. */
  event('project.held', { project: Project, depot: z.string() }),
  /** `review` is null where all of the project's were released. */
  event('project.released', {
    project: z.string(),
    review: z.int().nullable(),
    count: z.int(),
  }),
] as const;

const ProjectParams = z.object({ id: z.string() });

export const privacyCalls = {
  'GET /confirmations': {
    summary: 'List the projects whose paths wait for an administrator',
    internal: true,
    reply: z.object({ projects: z.array(Unconfirmed) }),
  },
  'POST /projects/:id/confirm': {
    summary: "Confirm a project's paths, so that its privacy and workflow bind everyone",
    internal: true,
    params: ProjectParams,
    body: z.object({ revision: ExpectedRevision }),
    reply: Nothing,
  },
  'POST /projects/:id/release': {
    summary: 'Make one review public that a project keeps private, or all of its work',
    internal: true,
    params: ProjectParams,
    body: z.object({ review: blankable(Id) }),
    reply: z.object({ released: z.int() }),
  },
  'POST /privacy/preview': {
    summary: 'Count the reviews that a new or changed project would hide, without saving it',
    internal: true,
    body: ProjectEdit.extend({ id: blankable(z.string()) }),
    reply: z.object({ hiddenReviews: z.int() }),
  },
} satisfies CallTable;
