import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

async function put(person, id: number, body: object) {
  return (await person.call('PUT', `reviews/${id}/labels`, body)).reviews[0].labels;
}

async function labelsOf(id: number) {
  return (await world.author.review(id)).labels;
}

async function listed(person, query: string) {
  const { reviews, totalCount } = await person.get(`reviews?${query}`);
  expect(totalCount).toBe(reviews.length);
  return reviews.map(({ id }) => id);
}

describe('labels', () => {
  it('are set, tidied, filtered by in any letter case, and shown live', async () => {
    const { author, reviewer } = world;
    const { id, depot } = await world.newReview();
    const watcher = await reviewer.connect();
    await watcher.subscribe('reviews');
    expect(await labelsOf(id)).toEqual([]);
    const { turns } = await author.review(id);

    const typed = [' Bug ', 'bug', 'needs\u00a0 docs, cafe\u0301', ''];
    expect(await put(author, id, { labels: typed })).toEqual(['Bug', 'needs docs', 'café']);
    await expect.poll(() => watcher.events.at(-1)?.data.review?.labels).toContain('Bug');
    expect((await author.review(id)).turns).toEqual(turns);
    expect(await listed(reviewer, `depot=${depot}&label=BUG`)).toEqual([id]);
    expect(await listed(reviewer, `depot=${depot}&label=bu`)).toEqual([]);

    expect(await put(author, id, { labels: [] })).toEqual([]);
    expect(await listed(reviewer, `depot=${depot}&label=bug`)).toEqual([]);
  });

  it("keep a colleague's change that the caller has not seen, and refuse bad ones", async () => {
    const { author, reviewer } = world;
    const { id } = await world.newReview();
    await put(author, id, { labels: ['old', 'gone', 'mine'] });
    await put(reviewer, id, { labels: ['old', 'mine', 'theirs'] });
    const edit = { previous: ['old', 'gone', 'mine'], labels: ['old', 'gone', 'new'] };
    expect(await put(author, id, edit)).toEqual(['old', 'new', 'theirs']);

    const refusal = (labels) => author.send('PUT', `reviews/${id}/labels`, { labels });
    expect((await refusal(['x'.repeat(51)])).text).toContain('at most 50 characters');
    expect((await refusal(['a\u202eb'])).text).toContain('no control characters');
    expect((await refusal(['\u200b'])).text).toContain('must be visible');
    expect((await refusal([...'abcdefghijklmnopqrstu'])).text).toContain('at most 20 labels');
    expect(await labelsOf(id)).toEqual(['old', 'new', 'theirs']);
  });

  it('are added by a push to a new review, to one that does not differ, and to a stack', async () => {
    const { tree } = await world.newDepot({ 'file.txt': 'one\n' });
    const push = async (...options: string[]) =>
      (await tree.push('refs/for/main', ...options.flatMap((option) => ['-o', option]))).stderr;
    const idsIn = (output: string) =>
      [...output.matchAll(/New review (\d+)/g)].map(([, id]) => Number(id));

    await tree.commit('First', { 'a.txt': 'a\n' });
    const [first] = idsIn(await push('label=bug,ui', 'label=Été'));
    expect(await labelsOf(first)).toEqual(['bug', 'ui', 'Été']);
    expect(await push('label=BUG,later')).toContain('Nothing differs');
    expect(await labelsOf(first)).toEqual(['bug', 'ui', 'Été', 'later']);
    for (const empty of ['label=', 'label'])
      expect(await push(empty)).toMatch(/rejected.*Name a label/);

    await tree.git('reset', '--hard', 'origin/main');
    await tree.commit('Lower', { 'b.txt': 'b\n' });
    await tree.commit('Upper', { 'c.txt': 'c\n' });
    const stack = idsIn(await push('stack', 'label=stacked'));
    expect(await Promise.all(stack.map(labelsOf))).toEqual([['stacked'], ['stacked']]);

    expect((await tree.push('refs/heads/side', '-o', 'label=lost')).stderr).toContain(
      'ignored "label=lost", since this push is to no review',
    );
  });

  it('of a private review are neither suggested to outsiders nor found by them', async () => {
    const { author, reviewer } = world;
    const { tree } = await world.newProject({ private: true });
    const id = await tree.propose('Secret', { 'file.txt': 'secret\n' });
    await put(author, id, { labels: ['zzmerger'] });

    expect((await author.get('labels')).labels).toContain('zzmerger');
    expect((await reviewer.get('labels')).labels).not.toContain('zzmerger');
    expect(await listed(author, 'label=zzmerger')).toEqual([id]);
    expect(await listed(reviewer, 'label=zzmerger')).toEqual([]);
  });
});
