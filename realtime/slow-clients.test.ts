import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { edit } from '../server/testing/editing.ts';
import { sharedServer } from '../server/testing/test-server.ts';
import { documentsUrl } from '../server/testing/typist.ts';

const world = sharedServer();

/** Far more, in all, than the limit and the network's buffers hold together. */
const REQUESTS = 60;
const TEXT = `${'x'.repeat(999)}\n`.repeat(1000);

/** Reads nothing until `meanwhile` is over. Tells how many messages came before it was closed. */
async function stall(socket, meanwhile) {
  let received = 0;
  socket.on('message', () => (received += 1)).pause();
  await meanwhile();
  socket.resume();
  await once(socket, 'close');
  return received;
}

describe('a client that does not read', () => {
  it('is cut off from its rooms, while the others there miss nothing', async () => {
    const { id } = await world.newReview();
    const room = `review:${id}`;
    const [slow, quick] = [await world.visitor.connect(), await world.visitor.connect()];
    await Promise.all([slow.subscribe(room), quick.subscribe(room)]);
    const comment = await world.author.comment(id, 'x'.repeat(250_000));

    const received = await stall(slow.socket.io.engine.transport.ws, async () => {
      for (let turn = 0; turn < 2 * REQUESTS; turn += 1) {
        await world.reviewer.post(`comments/${comment.id}/${turn % 2 ? 'unread' : 'read'}`);
      }
      await world.author.comment(id, 'Last');
      await expect.poll(() => quick.ofType('comment.added')).toHaveLength(2);
    });
    expect(quick.ofType('comment.updated')).toHaveLength(2 * REQUESTS);
    expect(received).toBeLessThan(2 * REQUESTS);
  });

  it('is cut off from its document, and the others there stay', async () => {
    const { depot } = await world.newDepot({ 'a.txt': TEXT });
    const file = `//${depot}/main/a.txt`;
    const { id, typist } = await edit(world.author, file);
    const slow = new WebSocket(`${documentsUrl(world.reviewer)}/${id}`, {
      headers: world.reviewer.headers,
    });
    await once(slow, 'message');
    const people = async () => (await world.author.get(`edits/${id}`)).edits[0].people;
    await expect.poll(people).toHaveLength(2);

    const askForEverything = Uint8Array.of(0, 0, 1, 0);
    const received = await stall(slow, async () => {
      for (let turn = 0; turn < REQUESTS; turn += 1) slow.send(askForEverything);
      await expect.poll(people).toEqual(['author']);
    });
    expect(received).toBeLessThan(REQUESTS);
    expect(typist.closeCodes).toEqual([]);
  });
});
