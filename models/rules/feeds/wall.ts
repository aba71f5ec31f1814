import type { Pairing, Placement, WaitingReview } from '../../contracts/feeds/wall.ts';
import type { Directory } from '../people/directory.ts';

export type WallScope = { kind: 'global' } | { kind: 'project' | 'group'; id: string };

/** How many rows of each list a wall shows. */
export const SHOWN = { activity: 6, waiting: 6, pairings: 3 };

/** How many it holds. The rest of the queue moves up without a new snapshot. */
export const HELD = { activity: SHOWN.activity, waiting: 50, pairings: 50 };

export function nameOfWall(scope: WallScope): string {
  return scope.kind === 'global' ? 'global' : `${scope.kind}-${scope.id}`;
}

export function scopeOfWall(name: string): WallScope {
  const [, kind, id = ''] = /^(project|group)-(.+)$/.exec(name) ?? [];
  return kind === 'project' || kind === 'group' ? { kind, id } : { kind: 'global' };
}

export function pageOfWall(scope: WallScope): string {
  return scope.kind === 'global' ? '/wall' : `/wall?${scope.kind}=${encodeURIComponent(scope.id)}`;
}

const LINK_MARK = '#link=';

/** The secret goes in the fragment, which reaches no proxy and no log. */
export function pageOfDisplay(scope: WallScope, secret: string): string {
  return pageOfWall(scope) + LINK_MARK + secret;
}

export function displaySecretIn(page: { pathname: string; hash: string }): string | null {
  const isDisplay = /^\/wall\/?$/.test(page.pathname) && page.hash.startsWith(LINK_MARK);
  return isDisplay ? page.hash.slice(LINK_MARK.length) : null;
}

export function belongsOn(scope: WallScope, thing: Placement, directory: Directory): boolean {
  if (scope.kind === 'global') return true;
  if (scope.kind === 'project') return thing.projects.some(({ id }) => id === scope.id);
  return thing.people.some((user) => directory.membersOf(scope.id).has(user));
}

/** The names of the walls that any of these belong on. */
export function wallsOf(things: readonly (Placement | null)[], directory: Directory): string[] {
  const present = things.filter((thing) => thing !== null);
  const projects = present.flatMap((thing) => thing.projects.map(({ id }) => `project-${id}`));
  const people = new Set(present.flatMap((thing) => thing.people));
  const groups = [...people].flatMap((user) => directory.groupsOf(user).map((id) => `group-${id}`));
  return [...new Set(['global', ...projects, ...groups])];
}

export function longestWaitFirst(a: WaitingReview, b: WaitingReview): number {
  return a.since - b.since || a.id - b.id;
}

export function newestPairingFirst(a: Pairing, b: Pairing): number {
  return b.created - a.created || a.id.localeCompare(b.id, 'en');
}
