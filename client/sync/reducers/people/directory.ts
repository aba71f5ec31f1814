import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';

/** A list that nothing changed keeps its identity. */
function patched<Item extends { id: string }>(
  items: Item[],
  changed: readonly Item[],
  removed: readonly string[],
  order: (a: Item, b: Item) => number,
): Item[] {
  const gone = new Set([...removed, ...changed.map(({ id }) => id)]);
  if (gone.size === 0) return items;
  return [...items.filter(({ id }) => !gone.has(id)), ...changed].sort(order);
}

export function directoryAfter(
  room: Snapshots['directory'],
  event: LiveEvent,
): Snapshots['directory'] {
  if (event.type !== 'directory.changed') return room;
  const { revision, projects, groups, removedProjects, removedGroups } = event.data;
  return {
    revision,
    projects: patched(room.projects, projects, removedProjects, (a, b) =>
      a.name.localeCompare(b.name, 'en'),
    ),
    groups: patched(room.groups, groups, removedGroups, (a, b) => (a.id < b.id ? -1 : 1)),
  };
}
