import type { Query } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { GroupView } from '../../models/contracts/people/groups.ts';
import type { ProjectView } from '../../models/contracts/people/projects.ts';
import type { UserView } from '../../models/contracts/people/users.ts';
import type { Snapshots } from '../../models/contracts/rooms.ts';
import { Directory } from '../../models/rules/people/directory.ts';
import { asPrincipal, bareId } from '../../models/rules/people/principals.ts';
import { hasAllWords } from '../../models/rules/reviews/review-filter.ts';
import { rememberUser } from '../api/people.ts';
import { PREFETCH_MS, putInCache, queryClient, refetch } from '../api/queries.ts';
import { useCall } from '../api/use-call.ts';
import { useRoom, watch } from './rooms.ts';
import { socket } from './socket.ts';

const UNKNOWN: Snapshots['directory'] = { revision: '', projects: [], groups: [] };

const PRELOADED_KEY = ['preloaded directory'];

/** Typing a name reads the list of all users at most this often. */
const USER_LIST = { staleTime: 10_000, gcTime: 10_000 };

/** The reads that show something of the directory, and belong to no room that would be outdated. */
const DEPENDENT_CALLS =
  /\/v11\/(search|users(\/[^/]+\/(following|handover))?|walls\/[^/]+\/links)(\?|$)/;

function dependsOnDirectory({ queryKey: [name, detail] }: Query): boolean {
  // A project's lists follow its query for jobs, and its paths.
  if (name === 'jobs') return Boolean(detail);
  if (name === 'changes') return Boolean((detail as { project?: string }).project);
  return DEPENDENT_CALLS.test(String(name));
}

function rereadDependents(): void {
  queryClient().removeQueries({ predicate: dependsOnDirectory, type: 'inactive' });
  void refetch({ predicate: dependsOnDirectory, type: 'active' });
}

/** Keeps cached accounts, and reads that depend on the directory, current from the socket. */
export function syncDirectory(): void {
  socket().on('event', (event) => {
    if (event.type === 'directory.changed') rereadDependents();
    if (event.type === 'user.updated') rememberUser(event.data.user);
  });
}

/** Lets the first render name these projects, before the whole directory is in. */
export function preloadProjects(projects: ProjectView[]): void {
  putInCache(PRELOADED_KEY, { ...UNKNOWN, projects }, { gcTime: PREFETCH_MS });
}

/** The projects and groups that the viewer can see. Until they have loaded, it has no revision. */
export function useDirectory(): Snapshots['directory'] {
  return useRoom('directory').data ?? queryClient().getQueryData(PRELOADED_KEY) ?? UNKNOWN;
}

/** Only a socket in this room hears of every change to the directory. */
export function DirectoryWatcher(): null {
  useEffect(() => watch('directory'), []);
  return null;
}

export function useGroup(id: string): GroupView | undefined {
  return useDirectory().groups.find((group) => group.id === bareId(id));
}

export function useProject(id: string | undefined): ProjectView | undefined {
  return useDirectory().projects.find((project) => project.id === id);
}

export function isOwnProject({ isMember, isOwner, isModerator }: ProjectView): boolean {
  return isMember || isOwner || isModerator;
}

/** The users in some groups, and in those under them. */
export function membersIn(groups: readonly GroupView[], ids: readonly string[]): string[] {
  const directory = new Directory({ groups });
  return [...directory.expand(ids.map(asPrincipal))];
}

export type PrincipalKind = 'users' | 'groups' | 'both';

interface Search {
  kind: PrincipalKind;
  max: number;
  exclude?: readonly string[];
  /** Leaves service accounts and disabled ones out. */
  peopleOnly?: boolean;
}

/** Users whose id or name holds the text. Those where it starts a word come first. */
function matchUsers(users: readonly UserView[], text: string, peopleOnly = false): UserView[] {
  const wanted = ` ${text.toLowerCase()}`;
  const wordsOf = ({ id, fullName }: UserView): string => ` ${id} ${fullName}`.toLowerCase();
  const offered = users.filter(
    ({ type, disabled }) => !peopleOnly || (type === 'standard' && !disabled),
  );
  const matches = offered.filter((user) => wordsOf(user).includes(wanted.trim()));
  const leading = matches.filter((user) => wordsOf(user).includes(wanted));
  return [...new Set([...leading, ...matches])];
}

/** The principals that typed text may mean. With no text, there are none. */
export function usePrincipalSearch(
  text: string | null,
  { kind, max, exclude = [], peopleOnly }: Search,
): string[] {
  const { groups } = useDirectory();
  const needsUsers = text !== null && kind !== 'groups';
  const users = useCall('GET /users', needsUsers ? { query: {} } : null, null, USER_LIST).data
    ?.users;

  if (text === null) return [];
  const matching =
    kind === 'users' ? [] : groups.filter(({ id, name }) => hasAllWords([id, name], text));
  const people = matchUsers(users ?? [], text, peopleOnly);
  // Groups come first. They are few, and would otherwise be crowded out.
  const found = [...matching.map(({ id }) => asPrincipal(id)), ...people.map(({ id }) => id)];
  return found.filter((id) => !exclude.includes(id)).slice(0, max);
}
