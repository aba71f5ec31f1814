import { once } from 'node:events';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import * as Y from 'yjs';
import { edit, join } from '../server/testing/editing.ts';
import { sharedServer } from '../server/testing/test-server.ts';
import { documentsUrl } from '../server/testing/typist.ts';
import { askUpdates, awarenessMessage, updateMessage } from './documents/protocol.ts';

const world = sharedServer();

describe('a message of any shape', () => {
  it('gets a snapshot or a refusal from a room, and leaves the socket working', async () => {
    const { id } = await world.newReview();
    const { socket, subscribe, ofType } = await world.author.connect();
    onTestFinished(() => socket.close());
    const kind = fc.constantFrom(
      'review',
      'change',
      'job',
      'stream',
      'user',
      'followers',
      'wall',
      'edit',
      'files',
      'locks',
      'drafts',
      'constructor',
    );
    const key = fc.constantFrom(
      '',
      ':',
      `:${id}`,
      ':-1',
      ':1e9',
      `:${'9'.repeat(30)}`,
      ':\0',
      ':%',
      ':\uD800',
      ':user-',
      ':../..',
      '::',
    );
    const room = fc.tuple(kind, key).map((parts) => parts.join(''));
    const odd = fc.oneof(room, fc.jsonValue({ maxDepth: 2 }), fc.uint8Array());
    const message = fc.oneof(
      odd,
      fc.record({ room }),
      fc.record({ room: odd, file: odd, typing: odd }),
    );

    await fc.assert(
      fc.asyncProperty(message, async (sent) => {
        const reply = await socket.emitWithAck('subscribe', sent);
        expect(reply.ok ? 200 : reply.code).toBeLessThan(500);
        socket.emit('presence', sent).emit('unsubscribe', sent);
      }),
      { seed: 35, numRuns: 400 },
    );
    await subscribe(`review:${id}`);
    await world.reviewer.comment(id, 'Still there?');
    await expect.poll(() => ofType('comment.added')).toHaveLength(1);
  });

  it('costs a document no more than the connection that it came on', async () => {
    const { file } = await world.newReview();
    const { id, typist, replace } = await edit(world.author, file);
    const doc = new Y.Doc();
    doc.clientID = 7;
    doc.getText('elsewhere').insert(0, 'Typed');
    const sound = [
      askUpdates(doc),
      updateMessage(Y.encodeStateAsUpdate(doc)),
      awarenessMessage([[7, '{"user":{}}']], 1),
    ];
    const damaged = fc
      .tuple(fc.constantFrom(...sound), fc.nat(), fc.nat(255))
      .map(([bytes, at, byte]) => Buffer.from(bytes).with(at % bytes.length, byte));

    for (const bytes of fc.sample(fc.oneof(damaged, damaged, fc.uint8Array()), {
      seed: 36,
      numRuns: 120,
    })) {
      const { headers } = world.reviewer;
      const socket = new WebSocket(`${documentsUrl(world.reviewer)}/${id}`, { headers });
      await once(socket, 'message');
      socket.send(bytes);
      socket.close();
      await once(socket, 'close');
    }

    replace('two', 'still here');
    const later = await join(world.reviewer, id);
    await expect.poll(() => later.read(file)).toBe('one\nstill here\nthree\n');
    expect(typist.closeCodes).toEqual([]);
  });
});
