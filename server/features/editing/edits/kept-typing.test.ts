import { describe, expect, it, vi } from 'vitest';
import { addEditLists } from '../../../../models/db/migrations/edits.ts';
import { DAY } from '../../../../models/rules/durations.ts';
import { now } from '../../../core/clock.ts';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { edit, join } from '../../../testing/editing.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';
import { sweepEdits } from './index.ts';

const world = sharedServer();
const eventually = (check) => vi.waitFor(check, { timeout: 10_000 });
const marked = (ours, theirs) =>
  `<<<<<<< This edit\n${ours}\n=======\n${theirs}\n>>>>>>> Saved meanwhile`;
const withLine = (number, text) => numbered(9).replace(`line ${number}`, text);

/** The author in an edit of `a.txt`, and the reviewer, who has dropped off. */
async function pair() {
  const { depot, tree } = await world.newDepot({ 'a.txt': numbered(9), 'b.txt': 'b\n' });
  const file = `//${depot}/main/a.txt`;
  const [here, away] = [await edit(world.author, file), await edit(world.reviewer, file)];
  await eventually(async () => expect((await here.current()).people).toHaveLength(2));
  away.typist.provider.disconnect();
  async function push(files) {
    await tree.commit('Meanwhile', files);
    await tree.push('refs/heads/main');
  }
  async function stored() {
    await tree.git('pull', '--ff-only', 'origin', 'main');
    return `${await tree.git('show', 'HEAD:a.txt')}\n`;
  }
  return { depot, tree, file, here, away, push, stored };
}

describe('typing that was done offline', () => {
  it('conflicts with a push to its line that the edit has taken in since', async () => {
    const { file, here, away, push } = await pair();
    away.replace('9', '42');
    await push({ 'a.txt': withLine(9, 'line 900') });
    await world.author.post('edits', { path: file });
    await eventually(() => expect(here.read()).toContain('line 900'));

    away.typist.provider.connect();
    const expected = withLine(9, marked('line 42', 'line 900'));
    await eventually(() => expect([here.read(), away.read()]).toEqual([expected, expected]));
    expect((await here.save()).json.messages[0].text).toContain('conflict markers');
    expect((await here.current()).authors).toEqual(['reviewer']);
  });

  it('conflicts likewise if the connection only stalled', async () => {
    const { file, here, push } = await pair();
    const stalled = await edit(world.reviewer, file);
    const { ws } = stalled.typist.provider;
    ws.pause();
    ws._socket.cork();
    stalled.replace('9', '42');
    await push({ 'a.txt': withLine(9, 'line 900') });
    await world.author.post('edits', { path: file });
    await eventually(() => expect(here.read()).toContain('line 900'));

    ws._socket.uncork();
    ws.resume();
    await eventually(() => expect(here.read()).toBe(withLine(9, marked('line 42', 'line 900'))));
  });

  it('is expected while its typist is away, unlike after they have left', async () => {
    const { here, away } = await pair();
    await eventually(async () => expect((await here.current()).away).toEqual(['reviewer']));
    away.typist.provider.connect();
    await away.typist.synced();
    await eventually(async () => expect((await here.current()).people).toHaveLength(2));
    away.typist.provider.ws.close(1001);
    away.typist.leave();
    await eventually(async () =>
      expect(await here.current()).toMatchObject({ people: ['author'], away: [] }),
    );
  });
});

describe('typing that came too late', () => {
  async function comeBack({ here, away }) {
    away.typist.provider.connect();
    await eventually(async () =>
      expect((await here.current()).late).toMatchObject([{ path: 'a.txt', users: ['reviewer'] }]),
    );
    const [opened] = (await world.reviewer.post(`edits/${here.id}/late`)).edits;
    expect((await world.reviewer.send('POST', `edits/${here.id}/late`)).status).toBe(409);
    return { ...opened, typist: await join(world.reviewer, opened.id) };
  }
  const save = (id, body = { action: 'submit', description: 'Late' }) =>
    world.reviewer.post(`edits/${id}/save`, body);

  it('opens on top of the submit that it missed', async () => {
    const scene = await pair();
    const { here, away, stored } = scene;
    here.replace('line 2', 'saved');
    away.replace('line 3', 'late');
    expect((await here.save()).status).toBe(200);
    const opened = await comeBack(scene);
    await eventually(() => expect(away.typist.closeCodes).toEqual([4409]));
    expect(away.read()).not.toContain('saved');
    expect(opened.authors).toEqual(['reviewer']);
    await save(opened.id);
    expect(await stored()).toBe(withLine(2, 'saved').replace('line 3', 'late'));
  });

  it('becomes the next version of the review that it missed, with its conflicts', async () => {
    const scene = await pair();
    const { file, here, away, push } = scene;
    here.replace('line 2', 'saved');
    away.replace('9', '42');
    await push({ 'a.txt': withLine(9, 'line 900') });
    const { review } = (await here.save('shelve', { requestReview: true })).json.data;
    const opened = await comeBack(scene);
    expect(opened).toMatchObject({ review, version: 1, files: [{ clash: 'lines' }] });
    expect(opened.typist.read(file)).toContain(marked('line 42', 'line 900'));
  });

  it.each([
    ['discarded', ({ id }) => world.author.call('DELETE', `edits/${id}`)],
    [
      'took the file out',
      ({ id }, key) =>
        world.author.call('DELETE', `edits/${id}/files?${new URLSearchParams({ key })}`),
    ],
    [
      'deleted the file',
      ({ id }, key) => world.author.call('PATCH', `edits/${id}/files`, { key, deleted: true }),
    ],
  ])('opens as a new edit after a partner %s', async (_name, drop) => {
    const scene = await pair();
    const { file, here, away, push, stored } = scene;
    await world.author.post(`edits/${here.id}/files`, { path: 'b.txt' });
    away.replace('line 3', 'late');
    await drop(here, file);
    await push({ 'a.txt': withLine(9, 'pushed') });
    await save((await comeBack(scene)).id);
    expect(await stored()).toBe(withLine(3, 'late').replace('line 9', 'pushed'));
  });
});

describe('a discarded edit', () => {
  it('is listed, and can be restored for 30 days', async () => {
    const { depot } = await world.newDepot({ 'a.txt': 'one\n' });
    const file = `//${depot}/main/a.txt`;
    const { id, replace, current } = await edit(world.author, file);
    const system = contextFor(world.app, SYSTEM);
    async function discardedDaysAgo(days) {
      await eventually(async () =>
        expect(await current()).toMatchObject({ people: ['author'], authors: ['author'] }),
      );
      await world.author.call('DELETE', `edits/${id}`);
      await eventually(async () => expect((await current()).people).toEqual([]));
      await system.db.edits.update({ id }, { $set: { updated: now() - days * DAY } });
      await sweepEdits(system);
      return (await world.author.get('edits?ended=true')).edits.some((one) => one.id === id);
    }

    replace('one', 'kept');
    expect(await discardedDaysAgo(29)).toBe(true);
    await world.reviewer.post(`edits/${id}/restore`);
    expect((await join(world.author, id)).read(file)).toBe('kept\n');
    expect(await discardedDaysAgo(31)).toBe(false);
    expect((await world.author.send('POST', `edits/${id}/restore`)).status).toBe(404);
  });
});

describe('an edit whose branch is gone', () => {
  it('saves what it changed to another branch, and nothing else of the old one', async () => {
    const { depot, tree } = await world.newDepot({ 'a.txt': numbered(9) });
    await tree.commit('Topic', { 'a.txt': withLine(1, 'topic') });
    await tree.push('refs/heads/topic');
    const open = await edit(world.author, `//${depot}/topic/a.txt`);
    open.replace('line 9', 'mine');
    await tree.git('push', 'origin', ':topic');

    expect((await open.save()).json.messages[0].text).toContain('The branch topic is gone.');
    expect((await open.save('submit', { branch: 'none' })).status).toBe(400);
    expect((await open.save('submit', { branch: 'main' })).status).toBe(200);
    await tree.git('fetch', 'origin', 'main');
    expect(await tree.git('show', 'FETCH_HEAD:a.txt')).toBe(withLine(9, 'mine').trim());
  });
});

describe("a review's edit", () => {
  it('follows the review to another target branch', async () => {
    const { id, depot, file, tree } = await world.newReview();
    await tree.git('push', 'origin', 'HEAD~:refs/heads/release');
    const open = await edit(world.reviewer, file, id);
    open.replace('three', '3');
    await world.author.call('PUT', `reviews/${id}/branch`, { branch: 'release' });

    const again = { path: `//${depot}/release/file.txt`, review: id };
    expect((await world.author.post('edits', again)).edits[0].id).toBe(open.id);
    const { version } = (await open.save('shelve')).json.data;
    await tree.git('fetch', 'origin', `refs/reviews/${id}/${version}`);
    expect(await tree.git('show', 'FETCH_HEAD:file.txt')).toBe('one\nTWO\n3');
  });
});

describe('a suggestion in an edit', () => {
  it('changes the shared text, and counts as applied once that is saved', async () => {
    const { id, file, tree } = await world.newReview();
    const suggest = (text, rightLine) =>
      world.reviewer.comment(id, `\`\`\`suggestion\n${text}\n\`\`\``, { file, rightLine });
    const [taken, stale] = [await suggest('TWO\nand a half', 2), await suggest('3', 3)];
    const open = await edit(world.author, file, id);
    const apply = (comment) =>
      world.author.send('POST', `edits/${open.id}/suggestions`, { comment: comment.id });
    open.replace('one', 'zero\none');
    open.replace('three', 'THREE');
    const partner = await join(world.admin, open.id);
    await eventually(() => expect(partner.read(file)).toContain('THREE'));

    expect((await apply(taken)).status).toBe(200);
    expect([(await apply(taken)).status, (await apply(stale)).status]).toEqual([409, 409]);
    await eventually(() => expect(open.read()).toBe('zero\none\nTWO\nand a half\nTHREE\n'));
    expect((await world.author.review(id)).versions).toHaveLength(1);

    await open.save('shelve');
    const { comments } = await world.author.get(`reviews/${id}/comments`);
    expect(comments.filter(({ appliedIn }) => appliedIn === 2)).toMatchObject([{ id: taken.id }]);
    await tree.git('fetch', 'origin', `refs/reviews/${id}/2`);
    expect(await tree.git('log', '-1', 'FETCH_HEAD')).toContain('Co-authored-by: Test Reviewer');
  });
});

describe('an edit that an earlier release stored', () => {
  it('saves after the migration', async () => {
    const { here, away } = await pair();
    for (const { typist } of [here, away]) typist.leave();
    await eventually(async () => expect((await here.current()).people).toEqual([]));
    const db = world.app.database.native;
    const $unset = { away: 1, late: 1, takenOut: 1, suggestions: 1 };
    await db.collection('edits').updateOne({ id: here.id }, { $unset });
    await addEditLists(db);
    expect(await here.current()).toMatchObject({ away: [], late: [] });
    await world.author.post(`edits/${here.id}/files`, { path: 'new.txt' });
    expect((await here.save()).status).toBe(200);
  });
});
