// A private project holds the work that touches it. A hold is a mark on that project's entry in a
// list of affected projects, so it goes wherever the list is copied: activity, search, walls, counts.
import type { Affected } from '../../contracts/people/projects.ts';
import type { Directory } from './directory.ts';

export function holdsIn(projects: readonly Affected[]): Affected[] {
  return projects.filter(({ hold }) => hold !== undefined);
}

export function isHeldBy(projects: readonly Affected[], id: string): boolean {
  return holdsIn(projects).some((one) => one.id === id);
}

/** Whether a review's projects hide it from all whom these holds bar. */
export function coversHolds(projects: readonly Affected[], holds: readonly Affected[]): boolean {
  return holds.every(({ id }) => isHeldBy(projects, id));
}

export function privateAmong(directory: Directory, touched: readonly Affected[]): string[] {
  return touched.flatMap(({ id }) => (directory.projects.get(id)?.private ? id : []));
}

/** Held by these projects too, also by one that has released it before. Its author still sees it. */
export function withHolds(
  projects: readonly Affected[],
  ids: readonly string[],
  author: string | null,
): Affected[] {
  const known = new Set(projects.map(({ id }) => id));
  const added = [...new Set(ids)].filter((id) => !known.has(id));
  return [...projects, ...added.map((id): Affected => ({ id, branches: [] }))].map((one) =>
    one.hold || ids.includes(one.id)
      ? { id: one.id, branches: one.branches, hold: { author } }
      : one,
  );
}

export function releasedFrom(projects: readonly Affected[], id: string): Affected[] {
  return projects.map((one) =>
    one.id === id ? { id, branches: one.branches, released: true } : one,
  );
}

/** A review's projects once it touches these. No project that keeps it private is ever dropped. */
export function projectsAfter(
  directory: Directory,
  before: readonly Affected[],
  touched: readonly Affected[],
): Affected[] {
  const staying = before.filter(
    ({ id, hold, released }) => hold || released || directory.projects.get(id)?.private,
  );
  return [
    ...touched.map((one) => ({ ...staying.find(({ id }) => id === one.id), ...one })),
    ...staying
      .filter((one) => touched.every(({ id }) => id !== one.id))
      .map((one) => ({ ...one, branches: [] })),
  ];
}
