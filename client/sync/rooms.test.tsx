// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react';
import { beforeEach, describe, expect, it } from 'vitest';
import { noteAccessChange } from '../api/access.ts';
import { startStores } from '../testing/start.ts';
import { preloadRoom, syncRooms, useRoom } from './rooms.ts';
import { socket } from './socket.ts';

const DEPOTS = [{ name: 'secret' }];

/** Returns what the first render showed. */
function visit(meanwhile = () => undefined) {
  const { result, unmount } = renderHook(() => useRoom('depots').data?.depots);
  const shown = result.current;
  meanwhile();
  unmount();
  return shown;
}

describe('a list that was left', () => {
  beforeEach(() => {
    startStores();
    syncRooms();
    preloadRoom('depots', { depots: DEPOTS });
  });

  it('shows at once on the next visit', () => {
    visit();
    expect(visit()).toBe(DEPOTS);
  });

  it('is dropped when access changes', () => {
    visit();
    noteAccessChange();
    expect(visit()).toBeUndefined();
  });

  it('is not cached if the socket disconnected, as it does at a logout', () => {
    expect(visit(() => socket().emitReserved('disconnect'))).toBe(DEPOTS);
    expect(visit()).toBeUndefined();
  });
});
