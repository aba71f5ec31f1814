import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';

export function invitesAfter(room: Snapshots['invites'], event: LiveEvent): Snapshots['invites'] {
  if (event.type === 'ask.updated') {
    const { ask } = event.data;
    const others = room.asks.filter(
      ({ review, from, to }) => review !== ask.review || from !== ask.from || to !== ask.to,
    );
    return { ...room, asks: [...others, ask].sort((a, b) => a.id.localeCompare(b.id)) };
  }
  if (event.type !== 'presentation.changed') return room;
  const { presentation } = event.data;
  const presentations = [
    ...room.presentations.filter(({ review }) => review !== presentation.review),
    presentation,
  ]
    .filter(({ presenters }) => presenters.length > 0)
    .sort((a, b) => a.review - b.review);
  return { ...room, presentations };
}

export function tourAfter(room: Snapshots['tour'], event: LiveEvent): Snapshots['tour'] {
  if (event.type !== 'tour.updated') return room;
  const { revision, count } = event.data;
  return { revision, count };
}
