import { WALL_ROTATION } from '../../contracts/constants.ts';
import type {
  Pairing,
  Placement,
  QueuedReview,
  WaitingReview,
  WallLayout,
} from '../../contracts/feeds/wall.ts';
import type { Directory } from '../people/directory.ts';

export type WallScope = { kind: 'global' } | { kind: 'project' | 'group'; id: string };

/** The most rows of each list that a wall shows. It leaves out those that do not fit. */
export const SHOWN = { activity: 9, waiting: 9, together: 3, queue: 9, branches: 6 };

export const DEFAULT_LAYOUT: WallLayout = { hidden: [], overdueHours: 24 };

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

/** The names of the walls that a screen shows one after another, and for how long each. */
export interface Rotation {
  walls: string[];
  seconds: number;
}

export function pageOfRotation({
  walls: [first = 'global', ...others],
  seconds,
}: Rotation): string {
  const page = pageOfWall(scopeOfWall(first));
  if (others.length === 0) return page;
  const query = new URLSearchParams(others.map((name) => ['also', name]));
  return `${page}${page.includes('?') ? '&' : '?'}${query}&seconds=${seconds}`;
}

export function rotationIn(query: URLSearchParams): Rotation {
  const kind = ['project', 'group'].find((one) => query.get(one));
  const first = kind ? `${kind}-${query.get(kind)}` : 'global';
  const others = query.getAll('also').filter((name) => nameOfWall(scopeOfWall(name)) === name);
  const { walls: most, shortest, usual, longest } = WALL_ROTATION;
  const seconds = Math.round(Number(query.get('seconds'))) || usual;
  return {
    walls: [...new Set([first, ...others])].slice(0, most),
    seconds: Math.min(longest, Math.max(shortest, seconds)),
  };
}

const LINK_MARK = '#link=';

/** The secret goes in the fragment, which reaches no proxy and no log. */
export function pageOfDisplay(rotation: Rotation, secret: string): string {
  return pageOfRotation(rotation) + LINK_MARK + secret;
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

export function inLandingOrder(a: QueuedReview, b: QueuedReview): number {
  return (
    `${a.depot} ${a.branch}`.localeCompare(`${b.depot} ${b.branch}`, 'en') ||
    a.order - b.order ||
    a.id - b.id
  );
}
