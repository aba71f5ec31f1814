import type { Follow } from '../../contracts/people/follows.ts';
import type { Group } from '../../contracts/people/groups.ts';
import type { Project } from '../../contracts/people/projects.ts';
import { collection, Mixed, part, UNIQUE } from './collection.ts';

export const affected = part({ id: String, branches: [String], hold: Mixed, released: Boolean });

const demands = {
  defaultReviewers: [part({ id: String, required: Mixed })],
  retainDefaultReviewers: Boolean,
  minimumUpVotes: Number,
  workflow: Number,
};

export const teamSchemas = {
  groups: collection<Group>(
    {
      id: String,
      name: String,
      description: String,
      users: [String],
      owners: [String],
      subgroups: [String],
      emailFlags: Mixed,
      useMailingList: Boolean,
      emailAddress: String,
      revision: Number,
    },
    [{ id: 1 }, UNIQUE],
  ),

  projects: collection<Project>(
    {
      ...demands,
      id: String,
      name: String,
      description: String,
      members: [String],
      owners: [String],
      private: Boolean,
      wasPrivate: Boolean,
      confirmedPaths: Mixed,
      deleted: Boolean,
      branches: [
        part({ ...demands, id: String, name: String, paths: [String], moderators: [String] }),
      ],
      tests: Mixed,
      deploy: Mixed,
      jobview: String,
      emailFlags: Mixed,
      revision: Number,
    },
    [{ id: 1 }, UNIQUE],
  ),

  follows: collection<Follow>(
    { type: { type: String }, id: String, follower: String },
    [{ type: 1, id: 1, follower: 1 }, UNIQUE],
    [{ follower: 1 }],
  ),
};
