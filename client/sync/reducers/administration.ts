import type { LiveEvent } from '../../../models/contracts/events.ts';
import type { Snapshots } from '../../../models/contracts/rooms.ts';

type Administration = Snapshots['administration'];

function administrationAfter(room: Administration, event: LiveEvent): Administration {
  if (event.type === 'marks.changed') return { ...room, marks: event.data.marks };
  if (event.type === 'audit.added') return { ...room, audit: event.data.id };
  return room;
}

function healthAfter(room: Snapshots['health'], event: LiveEvent): Snapshots['health'] {
  return event.type === 'queue.updated' ? event.data : room;
}

export const administrationReducers = {
  administration: administrationAfter,
  health: healthAfter,
};
