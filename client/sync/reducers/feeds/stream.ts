import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { newestFirst, upsert } from '../lists.ts';

export function streamAfter(room: Snapshots['stream'], event: LiveEvent): Snapshots['stream'] {
  if (event.type === 'activity.added') {
    return { activity: upsert(room.activity, event.data.activity, newestFirst) };
  }
  if (event.type !== 'activity.updated') return room;
  const { activity } = event.data;
  return { activity: room.activity.map((item) => (item.id === activity.id ? activity : item)) };
}
