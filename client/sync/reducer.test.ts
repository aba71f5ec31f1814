import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { PAGE_SIZE } from '../../models/rules/rooms.ts';
import { sharedServer } from '../../server/testing/test-server.ts';
import { applyEvent } from './reducer.ts';

const world = sharedServer();

const MOVES = [
  'needsReview',
  'needsRevision',
  'approved',
  'approved:commit',
  'rejected',
  'archived',
];

const COMMENT_VERBS = ['like', 'unlike', 'read', 'unread', 'archive', 'unarchive', 'redact'];

const action = fc.record({
  kind: fc.constantFrom(
    'comment',
    'vote',
    'move',
    'move',
    'archiveDepot',
    'verb',
    'verb',
    'verb',
    'edit',
    'task',
    'task',
    'reply',
    'delete',
    'markAll',
  ),
  verb: fc.constantFrom(...COMMENT_VERBS),
  taskState: fc.constantFrom('comment', 'open', 'addressed', 'verified:archive'),
  who: fc.constantFrom('author', 'reviewer', 'admin'),
  vote: fc.constantFrom('up', 'down', 'clear'),
  transition: fc.constantFrom(...MOVES),
  flag: fc.boolean(),
});

/** Some are refused, as the review's state has it. That must leave no trace either. */
function perform({ id, depot, file, thread }, action) {
  const { kind, who, vote, transition, flag, verb, taskState } = action;
  const target = thread[Number(flag)];
  const path = `comments/${target.id}`;
  if (kind === 'verb') return world[who].send('POST', `${path}/${verb}`);
  if (kind === 'edit') return world[target.user].send('POST', `${path}/edit`, { body: verb });
  if (kind === 'task') return world[who].send('POST', `${path}/edit`, { taskState });
  if (kind === 'reply') return world[who].send('POST', path, { body: 'So' });
  if (kind === 'delete') return world[target.user].send('DELETE', path);
  if (kind === 'markAll')
    return world[who].send('POST', `reviews/${id}/comments/${flag ? 'read' : 'unread'}`);
  const context = flag ? { file, rightLine: 1 } : undefined;
  if (kind === 'comment')
    return world[who].send('POST', `reviews/${id}/comments`, { body: 'Hm', context });
  if (kind === 'vote') return world[who].send('POST', `reviews/${id}/vote`, { vote });
  if (kind === 'move') return world[who].move(id, transition, flag ? 'Because' : '');
  return world[who].send('PATCH', `depots/${depot}`, { archived: flag });
}

/** A snapshot of a list holds only its newest rows. */
function newestOf(state) {
  if (state.activity) return { activity: state.activity.slice(0, PAGE_SIZE) };
  return state.reviews ? { ...state, reviews: state.reviews.slice(0, PAGE_SIZE) } : state;
}

describe('the reducer', () => {
  it('turns a snapshot and its events into a fresh snapshot, whatever happens at once', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(action, { minLength: 16, maxLength: 28 }), async (actions) => {
        const review = await world.newReview();
        const task = { body: 'Fix', taskState: 'open' };
        const [root] = (await world.reviewer.post(`reviews/${review.id}/comments`, task)).comments;
        review.thread = [root, await world.author.comment(review.id, 'Ok', { comment: root.id })];
        const rooms = [
          `review:${review.id}`,
          'reviews',
          'stream:global',
          'stream:personal-reviewer',
          'depots',
        ];
        const [watcher, checker] = [await world.reviewer.connect(), await world.reviewer.connect()];
        const states = new Map();
        watcher.socket.on('event', (event) =>
          states.set(event.room, applyEvent(event.room, states.get(event.room), event)),
        );

        // Subscribing races with the writes, and so do a new version and a new review.
        await Promise.all([
          ...actions.map((one) => perform(review, one)),
          ...rooms.map(
            (room) =>
              new Promise((resolve) =>
                watcher.socket.emit('subscribe', { room }, ({ snapshot }) =>
                  resolve(states.set(room, snapshot)),
                ),
              ),
          ),
          review.tree
            .commit('More', { 'more.txt': 'x\n' })
            .then(() => review.tree.push('refs/for/main')),
          world.newReview(),
        ]);

        for (const room of rooms) {
          // A background task may still change the room, so each try takes its own snapshot.
          await vi.waitFor(
            async () => {
              const { snapshot } = await checker.subscribe(room);
              expect(newestOf(states.get(room)), room).toEqual(snapshot);
            },
            { timeout: 5000 },
          );
        }
        watcher.socket.close();
        checker.socket.close();
      }),
      { snapshot: 11, numRuns: 8, endOnFailure: true },
    );
  });

  it('keeps the newer comment when the reply to its posting comes late', () => {
    const room = { comments: [{ id: 1, revision: 2, body: 'Edited' }] };
    const late = {
      type: 'comment.added',
      data: { comment: { id: 1, revision: 1, body: 'First' } },
    };
    expect(applyEvent('change:1', room, late)).toEqual(room);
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
