import { useEffect } from 'react';
import { proxy, useSnapshot } from 'valtio';
import { defineStore } from '../api/stores.ts';
import { useRoom } from './rooms.ts';

const turns = defineStore(() => proxy({ count: 0 }));

/** In how many reviews it is the viewer's turn. */
export function useTurnCount(): number {
  return useSnapshot(turns()).count;
}

/** Keeps that count current for as long as it is rendered. */
export function TurnWatcher({ user }: { user: string }): null {
  const count = useRoom('turns', user).data?.reviews.length ?? 0;
  useEffect(() => {
    turns().count = count;
    return (): void => {
      turns().count = 0;
    };
  }, [count]);
  return null;
}
