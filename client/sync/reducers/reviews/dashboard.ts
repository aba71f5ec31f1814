import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { newestFirst, upsert } from '../lists.ts';

export function dashboardAfter(
  room: Snapshots['dashboard'],
  event: LiveEvent,
): Snapshots['dashboard'] {
  if (event.type !== 'dashboard.updated') return room;
  const { id, review } = event.data;
  if (review) return { reviews: upsert(room.reviews, review, newestFirst) };
  const others = room.reviews.filter((other) => other.id !== id);
  return others.length === room.reviews.length ? room : { reviews: others };
}

export function turnsAfter(room: Snapshots['turns'], event: LiveEvent): Snapshots['turns'] {
  if (event.type !== 'turn.passed') return room;
  const { review, isYours } = event.data;
  const others = room.reviews.filter((id) => id !== review);
  return { reviews: isYours ? upsert(others, review, (a, b) => a - b) : others };
}
