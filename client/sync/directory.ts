import { useEffect, useState } from 'react';
import type { GroupView } from '../../models/contracts/people/groups.ts';
import type { ProjectView } from '../../models/contracts/people/projects.ts';
import type { Snapshots } from '../../models/contracts/rooms.ts';
import { Directory } from '../../models/rules/people/directory.ts';
import { asPrincipal, bareId } from '../../models/rules/people/principals.ts';
import { hasAllWords } from '../../models/rules/reviews/review-filter.ts';
import { onAccessChange } from '../api/access.ts';
import { findUsers, rememberUser } from '../api/people.ts';
import { useRoom } from './rooms.ts';
import { socket } from './socket.ts';

const UNKNOWN: Snapshots['directory'] = { revision: '', projects: [], groups: [] };

socket.on('event', (event) => {
  if (event.type === 'user.updated') rememberUser(event.data.user);
});

let preview = UNKNOWN;

onAccessChange(() => {
  preview = UNKNOWN;
});

/** Lets the first draw name these projects. Gives what lets them go again. */
export function previewProjects(projects: ProjectView[]): () => void {
  preview = { ...UNKNOWN, projects };
  return () => {
    if (preview.projects === projects) preview = UNKNOWN;
  };
}

/** The projects and groups that the viewer can see. Until they are known, it has no revision. */
export function useDirectory(): Snapshots['directory'] {
  return useRoom('directory').data ?? preview;
}

/** Only a socket that is in a room hears of changes of access, and a visitor may be in no other. */
export function DirectoryWatcher(): null {
  useRoom('directory');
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

/** The principals that typed text may mean. With no text, there are none. */
export function usePrincipalSearch(
  text: string | null,
  { kind, max, exclude = [], peopleOnly }: Search,
): string[] {
  const { groups } = useDirectory();
  const [users, setUsers] = useState<string[]>([]);
  const wanted = kind === 'groups' ? null : text;
  const count = max + exclude.length;
  useEffect(() => {
    let isCurrent = true;
    if (wanted === null) setUsers([]);
    else
      void findUsers(wanted, count, peopleOnly).then(
        (found) => isCurrent && setUsers(found.map(({ id }) => id)),
      );
    return (): void => {
      isCurrent = false;
    };
  }, [wanted, count, peopleOnly]);

  if (text === null) return [];
  const matching =
    kind === 'users' ? [] : groups.filter(({ id, name }) => hasAllWords([id, name], text));
  // Groups are few, and would otherwise be crowded out.
  const found = [...matching.map(({ id }) => asPrincipal(id)), ...(wanted === null ? [] : users)];
  return found.filter((id) => !exclude.includes(id)).slice(0, max);
}
