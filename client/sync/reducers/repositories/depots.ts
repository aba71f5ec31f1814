import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { byName, upsert } from '../lists.ts';

export function depotsAfter(room: Snapshots['depots'], event: LiveEvent): Snapshots['depots'] {
  switch (event.type) {
    case 'depot.added':
    case 'depot.updated':
      return { depots: upsert(room.depots, event.data.depot, byName) };
    case 'depot.removed':
      return { depots: room.depots.filter(({ name }) => name !== event.data.depot.name) };
    default:
      return room;
  }
}

export function locksAfter(room: Snapshots['locks'], event: LiveEvent): Snapshots['locks'] {
  if (event.type !== 'lock.added' && event.type !== 'lock.removed') return room;
  const { lock } = event.data;
  const others = room.locks.filter(({ id }) => id !== lock.id);
  const locks = event.type === 'lock.added' ? [lock, ...others] : others;
  return { locks: locks.sort((a, b) => b.id - a.id) };
}

export function mirrorsAfter(room: Snapshots['mirrors'], event: LiveEvent): Snapshots['mirrors'] {
  if (!('mirror' in event.data)) return room;
  const { mirror } = event.data;
  const others = room.mirrors.filter(({ depot }) => depot !== mirror.depot);
  const mirrors = event.type === 'mirror.removed' ? others : [...others, mirror];
  return { mirrors: mirrors.sort((a, b) => (a.depot < b.depot ? -1 : 1)) };
}
