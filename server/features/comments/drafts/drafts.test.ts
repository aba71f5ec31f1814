import { describe, expect, it, onTestFinished } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

async function drafting() {
  const review = await world.newReview();
  const path = `drafts/reviews/${review.id}`;
  return {
    ...review,
    path,
    save: async (body: string, more = {}) =>
      (await world.reviewer.post(path, { body, ...more })).drafts[0],
    drafts: async (query = '') => (await world.reviewer.get(path + query)).drafts,
    comments: async () => (await world.author.get(`reviews/${review.id}/comments`)).comments,
    publish: (body = {}, headers = {}) =>
      world.reviewer.send('POST', `${path}/publish`, body, headers),
  };
}

async function upload() {
  const body = new FormData();
  body.set('file', new File(['A trace'], 'trace.txt'));
  const init = { method: 'POST', headers: world.reviewer.headers, body };
  return (await (await fetch(`${world.url}/api/v11/attachments`, init)).json()).data.attachments[0]
    .id;
}

describe('a saved draft', () => {
  it("reaches its writer's other windows, and nobody else by any call or room", async () => {
    const { id, file, path, save } = await drafting();
    const before = await world.author.review(id);
    const rooms = [`desk:reviews/${id}`, `review:${id}`, 'reviews', 'stream:global'];
    const [own, ...others] = await Promise.all(
      [world.reviewer, world.author, world.admin, world.visitor].map((who) => who.connect()),
    );
    for (const window of [own, ...others]) for (const room of rooms) await window.subscribe(room);

    const draft = await save('Hushed words', { context: { file, rightLine: 2 } });
    await world.reviewer.call('PATCH', `drafts/${draft.id}`, { body: 'Hushed thoughts' });
    await world.reviewer.call('DELETE', `drafts/${(await save('Hushed too')).id}`);
    await world.reviewer.post(`reviews/${id}/files/read`, { version: 1, path: file });

    for (const who of [world.author, world.admin, world.visitor]) {
      expect((await who.get(path)).drafts).toEqual([]);
      for (const call of [`reviews/${id}/comments`, 'activity', '/api/v9/comments']) {
        expect((await who.send('GET', call)).text).not.toContain('"Hushed');
      }
    }
    for (const method of ['PATCH', 'DELETE']) {
      expect((await world.admin.send(method, `drafts/${draft.id}`, {})).status).toBe(404);
    }
    const theft = await world.admin.send('POST', `${path}/publish`, { drafts: [draft.id] });
    expect(theft.status).toBe(409);
    expect(await world.author.review(id)).toEqual(before);

    // Events keep their order, so once this one is in, all before it are too.
    await world.author.comment(id, 'In public');
    for (const window of [own, ...others]) {
      await expect.poll(() => window.ofType('comment.added')).toHaveLength(1);
    }
    const onDesk = (window) => window.events.filter(({ room }) => room === rooms[0]);
    expect(onDesk(own).map(({ type }) => type)).toEqual([
      'draft.saved',
      'draft.saved',
      'draft.saved',
      'drafts.removed',
      'file.marked',
    ]);
    for (const window of others) {
      expect(onDesk(window)).toEqual([]);
      expect(JSON.stringify(window.events)).not.toContain('Hushed');
      expect((await window.subscribe(rooms[0])).snapshot).toEqual({ drafts: [], marks: [] });
    }
    for (const { socket } of [own, ...others]) socket.close();
  });

  it('follows its code, can take other lines, and refuses an edit of an older wording', async () => {
    const { tree, file, save, drafts } = await drafting();
    const { id } = await save('Hm', { context: { file, rightLine: 2 } });
    const edit = (body) => world.reviewer.send('PATCH', `drafts/${id}`, body);
    await tree.propose('Insert', { 'file.txt': 'zero\none\nTWO\nthree\n' });

    expect((await edit({ range: { startLine: 1, rightLine: 2 }, edits: 0 })).status).toBe(200);
    expect((await edit({ body: 'Late', edits: 0 })).status).toBe(409);
    expect(await drafts()).toMatchObject([
      {
        body: 'Hm',
        context: { version: 1, lines: ['one', 'TWO'] },
        position: { startLine: 2, rightLine: 3 },
      },
    ]);
  });

  it('keeps its files private and unswept, and shares none with another draft', async () => {
    const { path, save, publish } = await drafting();
    const [kept, dropped] = [await upload(), await upload()];
    const { id } = await save('See', { attachments: [kept, dropped] });
    await world.reviewer.call('PATCH', `drafts/${id}`, { attachments: [kept] });
    const download = () => world.author.send('GET', `attachments/${kept}/contents`);

    const aging = await world.app.database.tables.attachments.find({
      looseSince: { $lte: Date.now() },
    });
    expect(aging.map((one) => one.id)).toEqual([dropped]);
    expect((await download()).status).toBe(404);
    expect(
      (await world.reviewer.send('POST', path, { body: 'x', attachments: [kept] })).status,
    ).toBe(400);
    await publish();
    expect((await download()).text).toBe('A trace');
  });
});

describe('publishing', () => {
  it('stores the drafts in order, then the summary and the vote, once however often it is sent', async () => {
    const { id, file, save, drafts, comments, publish } = await drafting();
    const question = await world.author.comment(id, 'Any thoughts?');
    const first = await save('Loud', { context: { file, rightLine: 2 }, taskState: 'open' });
    const second = await save('Some', { context: { comment: question.id } });
    const later = await save('Not yet');
    const body = { drafts: [second.id, first.id], summary: 'Nearly', vote: 'down', version: 1 };

    const key = { 'Idempotency-Key': 'once' };
    const [one, two] = await Promise.all([publish(body, key), publish(body, key)]);
    expect([one.status, two.json]).toEqual([200, one.json]);
    expect((await publish(body)).status).toBe(409);

    expect((await comments()).slice(1)).toMatchObject([
      { body: 'Loud', taskState: 'open', context: { rightLine: 2 } },
      { body: 'Some', context: { comment: question.id } },
      { body: 'Nearly' },
    ]);
    expect(await world.author.review(id)).toMatchObject({
      downVotes: ['reviewer'],
      comments: [4, 0],
    });
    expect(await drafts()).toMatchObject([{ id: later.id }]);
  });

  it('stores nothing if the vote is refused', async () => {
    const { id, tree, save, drafts, comments, publish } = await drafting();
    await save('Fine');
    await tree.propose('More', { 'b.txt': 'b\n' });

    const refusal = await publish({ summary: 'Ship it', vote: 'up', version: 1 });
    expect(refusal.text).toContain('Votes go on the latest version, which is 2.');
    expect(await comments()).toEqual([]);
    expect(await drafts()).toHaveLength(1);
    expect((await world.author.review(id)).participants).toEqual(['author']);
  });

  it('turns a reply whose comment was deleted into a thread in its place', async () => {
    const { id, file, save, comments, publish } = await drafting();
    const parent = await world.author.comment(id, 'Oops', { file, rightLine: 2 });
    await save('Indeed', { context: { comment: parent.id } });
    await world.author.call('DELETE', `comments/${parent.id}`);

    await publish();
    const [{ body, context }] = await comments();
    expect([body, context.rightLine, context.comment]).toEqual(['Indeed', 2, undefined]);
  });

  it('works on a change, which takes no vote', async () => {
    const { id } = await world.newReview();
    const path = `drafts/changes/${(await world.author.review(id)).versions[0].change}`;
    await world.reviewer.post(path, { body: 'Neat' });
    expect((await world.reviewer.send('POST', `${path}/publish`, { vote: 'up' })).status).toBe(400);
    expect((await world.reviewer.post(`${path}/publish`)).comments).toMatchObject([
      { body: 'Neat' },
    ]);
  });
});

describe('a file that is marked read and unread at once', () => {
  it('is left as the last event says', async () => {
    const { id, file } = await world.newReview();
    const { socket, subscribe, ofType } = await world.reviewer.connect();
    onTestFinished(() => socket.close());
    const room = `desk:reviews/${id}`;
    const mark = (verb) =>
      world.reviewer.post(`reviews/${id}/files/${verb}`, { version: 1, path: file });
    await subscribe(room);

    for (let round = 0; round < 10; round++) {
      await Promise.all([mark('read'), mark('unread')]);
      await expect.poll(() => ofType('file.marked')).toHaveLength(3 * round + 2);
      const { marks } = (await subscribe(room)).snapshot;
      expect(marks.length === 1).toBe(ofType('file.marked').at(-1).data.read);
      await mark('unread');
    }
  });
});

describe('finishing a review', () => {
  const finish = (path, body, who = world.reviewer) =>
    who.send('POST', `${path}/finish`, { version: 1, ...body });

  it('sends drafts, a summary with its file, a vote and a state together', async () => {
    const { id, path, save, comments } = await drafting();
    const [root] = (
      await world.author.post(`reviews/${id}/comments`, { body: 'Done', flags: ['closed'] })
    ).comments;
    await save('Not quite', { context: { comment: root.id } });
    const attachments = [await upload()];
    await finish(path, { verdict: 'requestChanges', summary: 'See the trace', attachments });
    expect(await comments()).toMatchObject([{ flags: [] }, { body: 'Not quite' }, { attachments }]);
    expect(await world.author.review(id)).toMatchObject({
      state: 'needsRevision',
      downVotes: ['reviewer'],
    });

    await finish(path, { verdict: 'approve' });
    expect(await world.author.review(id)).toMatchObject({
      state: 'approved',
      upVotes: ['reviewer'],
    });
  });

  it('tells beforehand where each verdict will leave the review', async () => {
    const { id, depot, path } = await drafting();
    const rules = [{ branch: 'main', approvals: 2 }];
    await world.admin.call('PUT', `depots/${depot}/rules`, { rules });
    expect((await world.author.review(id)).verdicts).toBeNull();

    for (const [who, verdict, state, missingApprovals] of [
      [world.reviewer, 'approve', 'needsReview', 1],
      [world.admin, 'approve', 'approved', 0],
      [world.admin, 'requestChanges', 'needsRevision', 0],
    ]) {
      expect((await who.review(id)).verdicts).toMatchObject({ [verdict]: state, missingApprovals });
      await finish(path, { verdict }, who);
      expect((await who.review(id)).state).toBe(state);
    }
  });

  it('only votes where the state may not change', async () => {
    const { id, path } = await drafting();
    await world.author.call('PUT', `reviews/${id}/draft`, { draft: true });
    expect((await finish(path, { verdict: 'approve' })).status).toBe(200);
    expect(await world.author.review(id)).toMatchObject({
      state: 'needsReview',
      upVotes: ['reviewer'],
    });
  });

  it('stores nothing for a version that was not seen, for its author, or with nothing to say', async () => {
    const { path, tree, save, drafts, comments } = await drafting();
    expect((await finish(path, { verdict: 'comment' })).status).toBe(400);
    expect((await finish(path, { verdict: 'approve' }, world.author)).status).toBe(400);
    await save('Fine');
    await tree.propose('More', { 'more.txt': 'x\n' });
    expect((await finish(path, { verdict: 'approve', summary: 'Good' })).status).toBe(409);
    expect((await finish(path, { verdict: 'approve', version: undefined })).status).toBe(400);
    expect([await comments(), (await drafts()).length]).toEqual([[], 1]);
  });
});
