import { useEffect, useState } from 'react';
import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { ActivityView } from '../../../../models/contracts/feeds/activity.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { socket } from '../../../sync/socket.ts';

/** The open comments of each topic: as the pages had them, or as an event has told since. */
export function useCommentCounts(
  stream: string,
  read: readonly ActivityView[],
): Map<string, number> {
  // What a user or a group did is in their stream, but what others answer is not.
  const { snapshot } = useRoom('stream', /^(user|group)-/.test(stream) ? 'global' : stream);
  const [told, setTold] = useState<Record<string, number>>({});
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new snapshot may follow missed events
  useEffect(() => {
    function listen({ type, data }: LiveEvent): void {
      if (type !== 'activity.added' && type !== 'activity.updated') return;
      const [open] = data.comments ?? [];
      if (open !== undefined) setTold((before) => ({ ...before, [data.activity.topic]: open }));
    }
    socket().on('event', listen);
    return (): void => {
      socket().off('event', listen);
      setTold({});
    };
  }, [snapshot]);
  // The first page is the newest, so it is entered last.
  const listed = read.map(({ topic, comments }) => [topic, comments?.[0] ?? 0] as const).reverse();
  return new Map([...listed.filter(([, count]) => count > 0), ...Object.entries(told)]);
}
