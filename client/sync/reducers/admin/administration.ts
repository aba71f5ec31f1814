import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { oldestFirst, upsert } from '../lists.ts';

type Administration = Snapshots['administration'];

function administrationAfter(room: Administration, event: LiveEvent): Administration {
  if (event.type === 'marks.changed') return { ...room, marks: event.data.marks };
  if (event.type === 'audit.added') return { ...room, audit: event.data.id };
  return room;
}

function healthAfter(room: Snapshots['health'], event: LiveEvent): Snapshots['health'] {
  return event.type === 'queue.updated' ? event.data : room;
}

function newcomersAfter(room: Snapshots['newcomers'], event: LiveEvent): Snapshots['newcomers'] {
  if (event.type === 'newcomer.added') {
    return { newcomers: upsert(room.newcomers, event.data.newcomer, oldestFirst) };
  }
  if (event.type !== 'newcomer.removed') return room;
  return { newcomers: room.newcomers.filter(({ id }) => id !== event.data.newcomer.id) };
}

export const administrationReducers = {
  newcomers: newcomersAfter,
  administration: administrationAfter,
  health: healthAfter,
};
