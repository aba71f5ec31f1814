// Who works on the site. It is the same at every size: only the history is longer.

import type { Group } from '../../../models/contracts/people/groups.ts';
import type { Project } from '../../../models/contracts/people/projects.ts';
import type { User } from '../../../models/contracts/people/users.ts';
import { withAllConfirmed } from '../../../models/rules/people/confirmation.ts';
import { asPrincipal } from '../../../models/rules/people/principals.ts';
import { itemAt } from '../../harness/random.ts';

const TEAM_COUNT = 50;
const TEAM_SIZE = 10;
const PRIVATE_EVERY = 8;

const OPEN_DEPOTS = ['apps', 'services', 'platform', 'tools'];
/** Only the teams that work in it may read it. */
export const CLOSED_DEPOT = 'vault';
export const DEPOTS = [...OPEN_DEPOTS, CLOSED_DEPOT];
const BRANCHES = ['main', 'release'];

/** A group, and the project that it works on. */
export interface Team {
  depot: string;
  group: Group;
  project: Project;
}

const NO_DEMANDS = {
  defaultReviewers: [],
  retainDefaultReviewers: false,
  minimumUpVotes: null,
  workflow: null,
};

function teamNumbered(number: number): Team {
  const depot = itemAt(DEPOTS, number % DEPOTS.length);
  const users = Array.from({ length: TEAM_SIZE }, (_, seat) => `u${number}x${seat}`);
  const lead = users.slice(0, 1);
  const group: Group = {
    id: `team${number}`,
    name: `Team ${number}`,
    description: '',
    users,
    owners: lead,
    subgroups: [],
    emailFlags: { reviews: false, commits: false },
    useMailingList: false,
    emailAddress: '',
    revision: 1,
  };
  const project: Project = {
    ...NO_DEMANDS,
    id: `part${number}`,
    name: `Part ${number}`,
    description: '',
    members: [asPrincipal(group.id)],
    owners: lead,
    private: number % PRIVATE_EVERY === PRIVATE_EVERY - 1,
    wasPrivate: number % PRIVATE_EVERY === PRIVATE_EVERY - 1,
    confirmedPaths: [],
    deleted: false,
    branches: BRANCHES.map((id) => ({
      ...NO_DEMANDS,
      id,
      name: id,
      paths: [`//${depot}/${id}/part${number}/...`],
      moderators: id === 'release' ? lead : [],
    })),
    tests: { enabled: false, url: '', postBody: '', postFormat: 'url' },
    deploy: { enabled: false, url: '' },
    jobview: '',
    emailFlags: { review_email_project_members: true, change_email_project_users: true },
    revision: 1,
  };
  return { depot, group, project: withAllConfirmed(project) };
}

export const TEAMS = Array.from({ length: TEAM_COUNT }, (_, number) => teamNumbered(number));

export function addressOf(user: string): string {
  return `${user}@example.com`;
}

export const USERS: User[] = TEAMS.flatMap(({ group }) => group.users).map((id) => ({
  id,
  fullName: `Person ${id}`,
  emails: [addressOf(id)],
  role: 'user',
  avatar: null,
  away: null,
  created: 0,
}));

/** The team of the person who is measured. */
export const HOME = itemAt(TEAMS, 0);

/** Its lead: its busiest author, and a moderator. Private projects and a depot are kept from them. */
export const VIEWER = { username: itemAt(HOME.group.users, 0), password: 'only a benchmark' };
