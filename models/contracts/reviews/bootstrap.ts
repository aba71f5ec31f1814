import { z } from 'zod';
import { LinkedJob } from '../jobs/jobs.ts';
import { ProjectView } from '../people/projects.ts';
import { UserView } from '../people/users.ts';
import { blankable, type CallTable, Id, IdParams } from '../primitives.ts';
import { DiffQuery, FileDiff, FileList } from '../repositories/diffs.ts';
import { MessageFile } from './commits.ts';

export const ShownVersions = z.object({ from: Id.optional(), to: Id });
export type ShownVersions = z.infer<typeof ShownVersions>;

/** All that the first screen of a review shows, so that it can be drawn in one go. */
export const ReviewBootstrap = z.object({
  review: z.int(),
  depot: z.string(),
  versions: ShownVersions,
  /** By name, what subscribing would give. */
  rooms: z.record(z.string(), z.unknown()),
  listing: FileList,
  message: MessageFile,
  /** Those of the first few files. */
  diffs: z.array(z.object({ query: DiffQuery, diff: FileDiff })),
  users: z.array(UserView),
  /** Those that it touches. */
  projects: z.array(ProjectView),
  jobs: z.array(LinkedJob),
});
export type ReviewBootstrap = z.infer<typeof ReviewBootstrap>;

export const bootstrapCalls = {
  'GET /reviews/:id/opening': {
    summary: "Read all that the first screen of a review's page shows",
    params: IdParams,
    query: z.object({ from: blankable(Id), to: blankable(Id) }),
    reply: z.object({ opening: ReviewBootstrap }),
  },
} satisfies CallTable;
