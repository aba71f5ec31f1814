import { beforeAll, describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();

describe('a vote', () => {
  it('joins the voter, and goes stale when the files change', async () => {
    const { tree, id } = await world.newReview();
    expect(await world.reviewer.post(`reviews/${id}/vote`, { vote: 'up' })).toEqual({
      vote: { value: 1, version: 1, isStale: false },
    });
    await tree.amend('Only the words change');
    await tree.push(`refs/reviews/${id}`);
    expect(await world.author.review(id)).toMatchObject({ upVotes: ['reviewer'], hasReviewer: 1 });

    await tree.propose('More', { 'file.txt': 'other\n' });
    expect(await world.author.review(id)).toMatchObject({
      upVotes: [],
      participants: ['author', 'reviewer'],
      participantsData: { author: [], reviewer: { vote: { value: 1, version: 1, isStale: true } } },
    });
  });

  it('is dropped from the author, refused on an old version, and can be cleared', async () => {
    const { tree, id } = await world.newReview();
    await tree.propose('More', { 'b.txt': 'b\n' });
    const vote = (person, body) => person.send('POST', `reviews/${id}/vote`, body);

    expect((await vote(world.author, { vote: 'up' })).json.data).toEqual({ vote: [] });
    expect((await vote(world.reviewer, { vote: 'up', version: 1 })).status).toBe(400);
    await vote(world.reviewer, { vote: 'down', version: '2' });
    expect((await world.author.review(id)).downVotes).toEqual(['reviewer']);
    expect((await vote(world.reviewer, { vote: 'clear' })).json.data).toEqual({ vote: [] });
  });
});

describe('a move', () => {
  it('votes along, turns its text into a comment, and is not offered twice', async () => {
    const { id } = await world.newReview();
    const reply = await world.reviewer.move(id, 'REJECTED', 'Too loud.');
    expect(reply.json.data).toEqual({ state: 'rejected', stateLabel: 'Rejected' });

    const review = await world.reviewer.review(id);
    expect(review).toMatchObject({ downVotes: ['reviewer'], comments: [1, 0] });
    expect(review.transitions).not.toHaveProperty('rejected');
    expect((await world.visitor.get(`reviews/${id}/comments`)).comments).toMatchObject([
      { user: 'reviewer', body: 'Too loud.' },
    ]);
    expect((await world.reviewer.move(id, 'rejected')).status).toBe(409);
    expect((await world.visitor.get(`reviews/${id}/transitions`)).transitions).toEqual([]);
  });

  it('to approved is undone by a version with other files', async () => {
    const { tree, id } = await world.newReview();
    await world.reviewer.move(id, 'approved');
    await tree.propose('Sneak in', { 'b.txt': 'b\n' });
    expect((await world.author.review(id)).state).toBe('needsReview');
  });

  it('to approved is undone by the same text on a newer base, which would revert that base', async () => {
    const { depot, tree, id } = await world.newReview();
    await world.reviewer.move(id, 'approved');
    const other = await world.reviewer.clone(depot);
    await other.commit('Fix', { 'file.txt': 'one\ntwo\nthree\nfixed\n' });
    await other.git('push');
    await other.commit('Shout two', {
      'file.txt': await tree.git('show', 'HEAD:file.txt').then((text) => `${text}\n`),
    });
    await other.push(`refs/reviews/${id}`);
    expect(await world.author.review(id)).toMatchObject({ state: 'needsReview', upVotes: [] });
  });

  it('is refused if the mover has not seen the latest version', async () => {
    const { tree, id } = await world.newReview();
    await tree.propose('Sneak in', { 'b.txt': 'b\n' });
    const body = { transition: 'approved:commit', version: 1 };
    expect((await world.reviewer.send('POST', `reviews/${id}/transitions`, body)).status).toBe(409);
  });
});

describe('a commit', () => {
  it("is the author's own commit where that fits, so their pull has nothing to reconcile", async () => {
    const { tree, id } = await world.newReview();
    await world.reviewer.move(id, 'approved:commit');
    expect(await tree.remoteHead()).toBe(await tree.git('rev-parse', 'HEAD'));

    const review = await world.reviewer.review(id);
    expect(review).toMatchObject({ state: 'approved', pending: false, upVotes: ['reviewer'] });
    expect(review.commits[0]).toBeGreaterThan(id);
    expect(review.commitStatus).toMatchObject({ status: 'Committed', change: review.commits[0] });
    expect(review.transitions).not.toHaveProperty('approved:commit');
  });

  it('merges onto a branch that moved, as one commit credited to the author', async () => {
    const { depot, tree } = await world.newDepot({ 'file.txt': numbered(20) });
    const other = await world.reviewer.clone(depot);
    await tree.commit('Top', { 'file.txt': numbered(20).replace('line 1\n', 'top\n') });
    const id = await tree.propose('Extra', { 'extra.txt': 'x\n' });
    const moved = await other.commit('End', { 'file.txt': numbered(20).replace('line 20', 'end') });
    await other.git('push');

    expect((await world.reviewer.move(id, 'approved:commit', 'Final words')).status).toBe(200);
    await other.git('pull');
    expect(await other.git('log', '-1', '--format=%P|%ae|%ce|%B')).toBe(
      `${moved}|author@example.com|reviewer@example.com|Final words`,
    );
    expect(await other.git('show', 'HEAD:file.txt')).toMatch(/^top\n.*\nend$/s);
  });

  it('still credits the co-authors of the commits that it squashes', async () => {
    const { tree, id } = await world.newReview();
    const credit = 'Co-authored-by: Test Reviewer <reviewer@example.com>';
    await tree.commit(`Suggested\n\n${credit}`, { 'a.txt': 'a\n' });
    await tree.propose(`Suggested again\n\n${credit}`, { 'b.txt': 'b\n' });
    await world.reviewer.move(id, 'approved:commit', 'Final\n\nChange-Id: I1');
    await tree.git('fetch');
    expect(await tree.git('log', '-1', '--format=%B', 'origin/main')).toBe(
      `Final\n\nChange-Id: I1\n${credit}`,
    );
  });

  it('keeps both parents of a reviewed merge', async () => {
    const { tree } = await world.newDepot();
    const start = await tree.git('rev-parse', 'HEAD');
    await tree.git('checkout', '-b', 'feature');
    const feature = await tree.commit('Feature', { 'f.txt': 'f\n' });
    await tree.push('refs/heads/feature');
    await tree.git('checkout', 'main');
    await tree.git('merge', '--no-ff', 'feature');
    const id = await tree.propose('Mend the merge', { 'g.txt': 'g\n' });
    await tree.git('push', 'origin', ':feature');

    await world.reviewer.move(id, 'approved:commit');
    await tree.git('fetch');
    expect(await tree.git('log', '-1', '--format=%P', 'origin/main')).toBe(`${start} ${feature}`);
  });

  it('that conflicts names the files, and leaves branch and review as they were', async () => {
    const { depot, tree, id } = await world.newReview();
    const other = await world.reviewer.clone(depot);
    const head = await other.commit('Clash', { 'file.txt': 'one\n2\nthree\n' });
    await other.git('push');
    await expect.poll(async () => (await world.reviewer.review(id)).drift?.count).toBe(1);
    const { commitStatus, revision, ...before } = await world.reviewer.review(id);

    const reply = await world.reviewer.move(id, 'approved:commit');
    expect(reply.status).toBe(409);
    expect(reply.json.messages[0].text).toContain('conflicts with main in file.txt');
    expect(await tree.remoteHead()).toBe(head);
    expect(await world.reviewer.review(id)).toMatchObject({
      ...before,
      turns: [{ user: 'author' }],
      commitStatus: { error: reply.json.messages[0].text },
    });
  });

  it('brings in nothing that a rewrite took off the branch', async () => {
    const { depot, tree } = await world.newDepot();
    await world.admin.call('PATCH', `depots/${depot}`, { protectedBranches: [] });
    await tree.git('checkout', '-b', 'side');
    await tree.commit('Leak', { 'secret.txt': 'oops\n' });
    await tree.git('checkout', 'main');
    await tree.git('merge', '--no-ff', 'side');
    await tree.git('push');
    const id = await tree.propose('Work', { 'work.txt': 'work\n' });
    await tree.git('push', '--force', 'origin', 'HEAD~2:main');

    await world.reviewer.move(id, 'approved:commit');
    await tree.git('fetch');
    expect(await tree.git('ls-tree', '--name-only', 'origin/main')).toBe('README.md\nwork.txt');
    expect(await tree.git('log', '--format=%s', 'origin/main')).toBe('Work\nStart');
  });

  it('happens once when two people commit at the same time', async () => {
    const { tree, id } = await world.newReview();
    const replies = await Promise.all(
      [world.reviewer, world.admin].map((person) => person.move(id, 'approved:commit', person.id)),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    await tree.git('fetch');
    expect(await tree.git('rev-list', '--count', 'origin/main')).toBe('2');
    expect((await world.author.review(id)).commits).toHaveLength(1);
  });

  it('answers a retry with the same key as it answered the request', async () => {
    const { id } = await world.newReview();
    const body = { transition: 'approved:commit' };
    const commit = () =>
      world.reviewer.send('POST', `reviews/${id}/transitions`, body, { 'Idempotency-Key': 'once' });
    expect([(await commit()).status, (await commit()).status]).toEqual([200, 200]);
    expect((await world.author.review(id)).commits).toHaveLength(1);
  });

  it('can change nothing but a file mode', async () => {
    const { tree } = await world.newDepot({ 'run.sh': 'true\n' });
    await tree.git('update-index', '--chmod=+x', 'run.sh');
    await tree.git('commit', '-m', 'Make it run');
    const { review: id } = await tree.push('refs/for/main');
    expect((await world.reviewer.move(id, 'approved:commit', 'Run')).status).toBe(200);
    await tree.git('fetch');
    expect(await tree.git('ls-tree', 'origin/main')).toMatch(/^100755/);
  });
});

describe("a review's files", () => {
  const namesIn = ({ files }) => files.map(({ action, path }) => `${action} ${path}`);

  it('list a move once, and awkward names as they are', async () => {
    const { depot, tree } = await world.newDepot({ 'old.txt': numbered(12), 'gone.txt': 'x\n' });
    const id = await tree.propose('Shuffle', {
      'old.txt': null,
      'gone.txt': null,
      'new.txt': numbered(12),
      '-n "a"\t設計\n[1].txt': 'y\n',
    });
    const listing = await world.visitor.get(`reviews/${id}/files`);
    expect(namesIn(listing)).toEqual([
      'add -n "a"\t設計\n[1].txt',
      'delete gone.txt',
      'move new.txt',
    ]);
    expect(listing.files[2]).toMatchObject({
      depotFile: `//${depot}/main/new.txt`,
      fromFile: `//${depot}/main/old.txt`,
    });
    expect(await world.visitor.get(`reviews/${id}/files?max=1`)).toMatchObject({
      limited: true,
      files: [{ added: 1, removed: 0 }],
    });
  });

  it('between versions leave out what a rebase brought, and show what was put back', async () => {
    const { depot, tree, id } = await world.newReview();
    const other = await world.reviewer.clone(depot);
    await other.commit('Elsewhere', { 'noise.txt': 'n\n' });
    await other.git('push');
    await tree.git('pull', '--rebase');
    await tree.amend('Shout two', { 'file.txt': 'one\ntwo\nthree\n', 'b.txt': 'b\n' });
    await tree.push(`refs/reviews/${id}`);

    const between = (range) => world.visitor.get(`reviews/${id}/files?${range}`).then(namesIn);
    expect(await between('from=1&to=2')).toEqual(['add b.txt', 'edit file.txt']);
    expect(await between('to=1')).toEqual(['edit file.txt']);
    expect(await between('from=-1')).toEqual(['add b.txt']);
    expect((await world.visitor.send('GET', `reviews/${id}/files?to=3`)).status).toBe(400);
  });
});

describe('the list of reviews', () => {
  beforeAll(async () => {
    for (const state of ['approved', 'approved:commit', 'archived', 'needsRevision']) {
      await world.reviewer.move((await world.newReview()).id, state);
    }
  });

  it('goes newest first, page by page, and counts each tab', async () => {
    const all = (await world.visitor.get('reviews?max=1000')).reviews.map(({ id }) => id);
    const first = await world.visitor.get('reviews?max=2');
    const second = await world.visitor.get(`reviews?max=2&after=${first.lastSeen}`);
    expect([...first.reviews, ...second.reviews].map(({ id }) => id)).toEqual(all.slice(0, 4));

    const opened = await world.visitor.get('reviews?tab=opened');
    const closed = await world.visitor.get('reviews?tab=closed');
    expect(opened.totalCount + closed.totalCount).toBe(all.length);
    expect(opened.reviews.every(({ pending }) => pending)).toBe(true);
  });
});
