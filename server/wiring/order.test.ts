import { describe, expect, it, onTestFinished } from 'vitest';
import { contextFor, SYSTEM } from '../core/context.ts';
import { transact } from '../core/transact.ts';
import { inMatchingOrder } from '../http/route.ts';
import { startListener } from '../testing/services/listener.ts';
import { sharedServer } from '../testing/test-server.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });

function useHandlers(handlers: object) {
  const { reactions, projections } = world.app;
  Object.assign(world.app, handlers);
  onTestFinished(() => void Object.assign(world.app, { reactions, projections }));
}

/** A review's life, through most of the reactions, and all that is stored of it afterwards. */
async function liveThrough(runner: string) {
  const { admin, reviewer } = world;
  const { tables } = world.app.database;
  // A task that is running is due when its lease ends.
  const settled = () =>
    expect.poll(() => tables.tasks.count({ due: { $lt: new Date(Date.now() + 10_000) } })).toBe(0);
  const { tree } = await world.newProject(
    { tests: { enabled: true, url: runner }, members: ['author', 'reviewer'] },
    { moderators: ['admin'] },
  );
  const id = await tree.propose('Shout, @reviewer', { 'file.txt': 'one\nTWO\nthree\n' });
  await settled();
  await reviewer.post(`reviews/${id}/comments`, { body: 'See @admin', taskState: 'open' });
  await admin.post(`reviews/${id}/transitions`, { transition: 'needsRevision', text: 'Quieter' });
  await settled();

  const { state, turns, participants, comments, testRuns } = await tables.reviews.findOne({ id });
  const topic = `reviews/${id}`;
  const activity = await tables.activity.find({ topic });
  const inbox = await tables.inbox.find({ 'item.details.review': id });
  const onWall = await tables.wallReviews.findOne({ id });
  return {
    state,
    comments,
    turns: turns.map(({ user, reason }) => `${user} ${reason}`).sort(),
    participants: participants.map((one) => one.id).sort(),
    runs: testRuns.map(({ status }) => status),
    activity: activity.map(({ user, action, streams }) => [user, action, streams.length]).sort(),
    inbox: inbox.map(({ user, item }) => `${user} ${item.action}`).sort(),
    indexed: await tables.searchEntries.count({ topic }),
    wall: { turns: onWall.turns.toSorted(), tests: onWall.tests },
  };
}

describe('the order of features', () => {
  it('changes nothing that reactions and projections store', async () => {
    const listener = await startListener();
    onTestFinished(listener.close);
    const forwards = await liveThrough(listener.url);
    expect(forwards.activity.length).toBeGreaterThan(2);
    expect(forwards.runs).toHaveLength(1);

    const { reactions, projections } = world.app;
    useHandlers({ reactions: reactions.toReversed(), projections: projections.toReversed() });
    expect(await liveThrough(listener.url)).toEqual(forwards);
  });

  it('shows each handler the events in their stored order, and projects them last', async () => {
    const seen: string[] = [];
    const changed = (user: string) => ({ type: 'access.changed', data: { user } });
    const noting = (who: string) => ({
      'access.changed': async (_tx, { user }) => seen.push(`${who} ${user}`),
    });
    const recording = {
      'access.changed': async (tx, { user }) => user === 'cause' && tx.record(changed('effect')),
    };
    const app = {
      ...world.app,
      reactions: [recording, noting('react')],
      projections: [noting('project')],
    };

    await transact(contextFor(app, SYSTEM), async (tx) => {
      await tx.record(changed('cause'));
      seen.push('command');
    });
    expect(seen).toEqual([
      'react cause',
      'react effect',
      'command',
      'project cause',
      'project effect',
    ]);
  });

  it('does not decide which route takes a path', () => {
    const paths = [
      '/files/*path',
      '/files/*path/diff',
      '/files/:id/lines',
      '/files/:id/:part',
      '/files/recent/lines',
    ];
    expect(inMatchingOrder(paths.map((path) => ({ path }))).map(({ path }) => path)).toEqual([
      '/files/recent/lines',
      '/files/:id/lines',
      '/files/:id/:part',
      '/files/*path/diff',
      '/files/*path',
    ]);
  });
});
