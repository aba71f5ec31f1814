import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { newestFirst, upsert } from '../lists.ts';

export function inboxAfter(room: Snapshots['inbox'], event: LiveEvent): Snapshots['inbox'] {
  if (event.type === 'notification.added') {
    return { items: upsert(room.items, event.data.item, newestFirst).slice(0, PAGE_SIZE) };
  }
  if (event.type !== 'notifications.read') return room;
  const read = new Set(event.data.ids);
  return {
    items: room.items.map((item) => (read.has(item.id) ? { ...item, isRead: true } : item)),
  };
}
