import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { PAGE_SIZE } from '../../models/rules/rooms.ts';
import { choices, PLAIN_CHOICES, SCENARIOS } from '../../server/testing/room-scenarios.ts';
import { runs } from '../../server/testing/runs.ts';
import { startGitHost } from '../../server/testing/services/upstream.ts';
import { sharedServer } from '../../server/testing/test-server.ts';
import { rooms as definitions } from '../../server/wiring/index.ts';
import { applyEvent } from './reducer.ts';

const gitHost = await startGitHost();
afterAll(() => gitHost.close());
const world = Object.assign(sharedServer({ outbound: { allow: '127.0.0.1' } }), { gitHost });

const kindOf = (room) => room.split(':')[0];

/** What a snapshot can be compared with. It holds only the newest rows, and its mark is its own. */
function comparable({ mark, ...state }, kind) {
  if (kind === 'stream') return { activity: state.activity.slice(0, PAGE_SIZE) };
  if (kind === 'reviews') return { ...state, reviews: state.reviews.slice(0, PAGE_SIZE) };
  return state;
}

/** Keeps the states of rooms as the web app does, from their snapshots and events. */
async function connectWatcher(viewer) {
  const [{ socket }, checker] = [await viewer.connect(), await viewer.connect()];
  const states = new Map();
  const changed = new Set();

  function update(room, state) {
    if (states.has(room) && !isDeepStrictEqual(states.get(room), state)) changed.add(room);
    states.set(room, state);
  }
  function subscribe(room) {
    // The callback runs before the next event. Code after an `await` might not.
    return new Promise((resolve) =>
      socket.emit('subscribe', { room }, ({ snapshot }) => resolve(update(room, snapshot))),
    );
  }
  /** A background task may still change the room, so each try takes its own snapshot. */
  function expectCurrent(room, after) {
    const kind = kindOf(room);
    async function compare() {
      const { snapshot } = await checker.subscribe(room);
      const [kept, fresh] = [comparable(states.get(room), kind), comparable(snapshot, kind)];
      expect(kept, `${room} after ${after}`).toEqual(fresh);
    }
    return vi.waitFor(compare, { timeout: 20_000 });
  }
  function close() {
    socket.close();
    checker.socket.close();
  }

  socket.on('event', (event) =>
    update(event.room, applyEvent(event.room, states.get(event.room), event)),
  );
  socket.on('outdated', ({ room }) => subscribe(room));
  onTestFinished(close);
  return { changed, subscribe, expectCurrent, close };
}

describe.each(Object.entries(SCENARIOS))('in the scenario "%s"', (_name, scenario) => {
  const { kinds, stage } = scenario;

  it('each action turns a snapshot into a fresh one, and every room changes', async () => {
    const { viewer, rooms, actions } = await stage(world);
    const watcher = await connectWatcher(viewer);
    await Promise.all(rooms.map(watcher.subscribe));
    for (const [name, act] of Object.entries(actions)) {
      const reply = await act(PLAIN_CHOICES);
      expect(reply?.status ?? 200, `${name}: ${reply?.text}`).toBeLessThan(300);
      await Promise.all(rooms.map((room) => watcher.expectCurrent(room, name)));
    }
    await expect.poll(() => rooms.filter((room) => !watcher.changed.has(room))).toEqual([]);
    expect(new Set(rooms.map(kindOf))).toEqual(new Set(kinds));
  });

  it('a snapshot and its events make a fresh snapshot, whatever happens at once', async () => {
    const steps = fc.array(choices, { minLength: 16, maxLength: 28 });
    const property = fc.asyncProperty(steps, async (picks) => {
      const { viewer, rooms, actions } = await stage(world);
      const acts = Object.values(actions);
      const watcher = await connectWatcher(viewer);
      // Each action happens once or twice, and subscribing races with them all.
      await Promise.all([
        ...picks.slice(0, 2 * acts.length).map((pick, index) => acts[index % acts.length](pick)),
        ...rooms.map(watcher.subscribe),
      ]);
      for (const room of rooms) await watcher.expectCurrent(room, 'all at once');
      watcher.close();
    });
    await fc.assert(property, { seed: 11, numRuns: runs(scenario.runs ?? 1), endOnFailure: true });
  });
});

describe('the reducer', () => {
  it('has a scenario for every kind of room', () => {
    const covered = Object.values(SCENARIOS).flatMap(({ kinds }) => kinds);
    expect(new Set(covered)).toEqual(new Set(Object.keys(definitions)));
  });

  it('keeps the newer comment when the reply to its posting comes late', () => {
    const room = { comments: [{ id: 1, revision: 2, body: 'Edited' }] };
    const late = {
      type: 'comment.added',
      data: { comment: { id: 1, revision: 1, body: 'First' } },
    };
    expect(applyEvent('change:1', room, late)).toEqual(room);
  });

  it('ignores a delivery that was planned while its webhook was being deleted', () => {
    const room = { webhooks: [], latest: [] };
    const late = { type: 'delivery.updated', data: { delivery: { id: 7, webhook: 5 } } };
    expect(applyEvent('webhooks', room, late)).toBe(room);
  });

  it('keeps the newer review when an older reply comes late', () => {
    const room = { review: { revision: 5, versions: [] }, comments: [] };
    const late = {
      type: 'review.updated',
      data: { review: { revision: 4, versions: [] }, previousTab: 'opened' },
    };
    expect(applyEvent('review:1', room, late)).toBe(room);
  });
});
