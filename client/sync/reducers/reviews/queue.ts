import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { inQueueOrder } from '../../../../models/rules/landing/queue.ts';

export function queueAfter(room: Snapshots['queue'], event: LiveEvent): Snapshots['queue'] {
  const without = (id: number): typeof room.entries => room.entries.filter((one) => one.id !== id);
  if (event.type === 'queueEntry.removed') return { entries: without(event.data.id) };
  if (event.type !== 'queueEntry.updated') return room;
  const { entry } = event.data;
  return { entries: [...without(entry.id), entry].sort(inQueueOrder) };
}
