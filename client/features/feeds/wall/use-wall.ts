import { useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import type { Wall } from '../../../../models/contracts/feeds/wall.ts';
import { nameOfWall, SHOWN, type WallScope } from '../../../../models/rules/feeds/wall.ts';
import type { Failure } from '../../../api/failure.ts';
import { resubscribe, useThrottledRoom } from '../../../sync/rooms.ts';
import { connection } from '../../../sync/socket.ts';

/** A new snapshot proves that the server still has its database, and brings changed names. */
const RENEW_MS = 2 * 60_000;
const RETRY_MS = 5000;

/** Renders are throttled to one per this interval. */
const DRAW_MS = 300;

interface WatchedWall {
  wall: Wall | null;
  /** Why the viewer may not see it. */
  refusal: Failure | null;
  /** When it stopped being live, in seconds. Null while it is. */
  staleSince: number | null;
}

function needsRefill({ waiting, waitingCount }: Wall): boolean {
  return waiting.length < Math.min(SHOWN.waiting, waitingCount);
}

function unnamedPresenters({ presentations, presenters }: Wall): string[] {
  const users = presentations.flatMap((one) => one.presenters);
  return users.filter((user) => !presenters.some(({ id }) => id === user));
}

/** A wall's state, which resubscribes by itself and keeps its last data through an outage. */
export function useWall(scope: WallScope): WatchedWall {
  const name = nameOfWall(scope);
  const room = `wall:${name}`;
  const { data, failure } = useThrottledRoom('wall', name, DRAW_MS);
  const refusal = failure && failure.status < 500 ? failure : null;
  const isFailing = failure !== null && refusal === null;

  const [wall, setWall] = useState(data);
  if (!isFailing && wall !== data) setWall(data);

  const isStale = useSnapshot(connection()).state === 'reconnecting' || isFailing;
  const [staleSince, setStaleSince] = useState<number | null>(null);
  useEffect(() => setStaleSince(isStale ? Date.now() / 1000 : null), [isStale]);

  useEffect(() => {
    const timer = setInterval(() => resubscribe(room), isFailing ? RETRY_MS : RENEW_MS);
    return (): void => clearInterval(timer);
  }, [room, isFailing]);

  const isShort = data !== null && needsRefill(data);
  const unnamed = data ? unnamedPresenters(data).join() : '';
  useEffect(() => {
    if (isShort || unnamed) resubscribe(room);
  }, [room, isShort, unnamed]);

  return { wall, refusal, staleSince };
}
