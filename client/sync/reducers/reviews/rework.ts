import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { bottomUp } from '../../../../models/rules/reviews/stacks.ts';

function stackAfter(room: Snapshots['stack'], event: LiveEvent): Snapshots['stack'] {
  if (event.type !== 'stack.updated') return room;
  const { id, review } = event.data;
  const others = room.reviews.filter((other) => other.id !== id);
  return { reviews: review ? [...others, review].sort(bottomUp) : others };
}

function overlapsAfter(room: Snapshots['overlaps'], event: LiveEvent): Snapshots['overlaps'] {
  return event.type === 'overlaps.changed' ? event.data : room;
}

export const reworkReducers = { stack: stackAfter, overlaps: overlapsAfter };
