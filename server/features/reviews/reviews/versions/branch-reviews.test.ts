import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../../testing/test-server.ts';

const world = sharedServer();
const BRANCH = 'refs/heads/fix/a';

/** A depot whose `fix/a` and `main` have each gained a commit since the tag `v1`. */
async function parted() {
  const { depot, tree } = await world.newDepot();
  await tree.git('tag', '-a', '-m', 'First', 'v1');
  await tree.commit('Elsewhere', { 'other.txt': 'x\n' });
  await tree.push('refs/heads/main', '--tags');
  await tree.git('switch', '-c', 'fix/a', 'v1');
  await tree.commit('Fix', { 'a.txt': 'a\n' });
  await tree.push(BRANCH);
  const compare = (query) => world.visitor.get(`depots/${depot}/compare?${query}`);
  const ask = (sides) => world.author.send('POST', `depots/${depot}/reviews`, sides);
  const request = async () => (await ask({ base: 'main', head: 'fix/a' })).json.data.reviews[0].id;
  return { depot, tree, compare, ask, request };
}

const pathsOf = ({ files }) => files.map(({ path }) => path);
const versionsOf = async (id) => (await world.visitor.review(id)).versions;

describe('a comparison', () => {
  it('holds what the head has done since it parted from the base', async () => {
    const { depot, tree, compare } = await parted();
    expect(await compare('head=fix/a')).toMatchObject({
      count: 1,
      changes: [{ description: 'Fix' }],
      files: [{ path: 'a.txt' }],
      review: null,
    });
    expect(pathsOf(await compare('base=v1&head=main'))).toEqual(['other.txt']);
    expect(await compare('base=main&head=@v1')).toMatchObject({ count: 0, files: [] });

    await tree.git('switch', '--orphan', 'alone');
    await tree.commit('Alone', { 'b.txt': 'b\n' });
    await tree.push('refs/heads/alone');
    const unrelated = await compare('base=v1&head=alone');
    expect([unrelated.ancestor, pathsOf(unrelated)]).toEqual([null, ['README.md', 'b.txt']]);

    const unknown = await world.visitor.send('GET', `depots/${depot}/compare?head=main~1`);
    expect(unknown).toMatchObject({ status: 404, text: expect.stringContaining('main~1') });
  });
});

describe('a review of a branch', () => {
  it('gets a version from each push, until it is closed', async () => {
    const { tree, compare, request } = await parted();
    const id = await request();
    expect((await compare('head=fix/a')).review).toBe(id);

    await tree.commit('More', { 'b.txt': 'b\n' });
    expect(await tree.push(BRANCH)).toMatchObject({ ok: true, review: id });
    const amended = await tree.amend('Other', { 'b.txt': 'B\n' });
    await tree.push(BRANCH, '--force');
    expect(await versionsOf(id)).toMatchObject([{}, {}, { commit: amended }]);
    expect(pathsOf(await world.visitor.get(`reviews/${id}/files`))).toEqual(['a.txt', 'b.txt']);

    expect((await world.reviewer.move(id, 'approved:commit')).status).toBe(200);
    await tree.commit('Late', { 'c.txt': 'c\n' });
    expect((await tree.push(BRANCH)).ok).toBe(true);
    expect(await versionsOf(id)).toHaveLength(4);
  });

  it('leaves out what the same push brings to its target', async () => {
    const { tree, request } = await parted();
    const id = await request();
    await tree.git('switch', 'main');
    await tree.commit('Ahead', { 'ahead.txt': 'x\n' });
    await tree.git('rebase', 'main', 'fix/a');
    await tree.git('push', 'origin', 'main', '+fix/a');
    expect(await versionsOf(id)).toHaveLength(2);
    expect(pathsOf(await world.visitor.get(`reviews/${id}/files`))).toEqual(['a.txt']);
  });

  it('does not stop a push that cannot be a version', async () => {
    const { tree, request } = await parted();
    const id = await request();
    await tree.git('reset', '--hard', 'main');
    const { ok, stderr } = await tree.push(BRANCH, '--force');
    expect([ok, stderr]).toEqual([true, expect.stringContaining('got no new version')]);
    expect(await versionsOf(id)).toHaveLength(1);
  });

  it('is refused twice, into a tag, or with nothing to review', async () => {
    const { ask, request } = await parted();
    const id = await request();
    for (const [base, head, reason] of [
      ['main', 'fix/a', `already in review ${id}`],
      ['v1', 'fix/a', 'is a tag'],
      ['main', 'v1', 'no new commits'],
    ]) {
      const reply = await ask({ base, head });
      expect(reply).toMatchObject({ status: 400, text: expect.stringContaining(reason) });
    }
  });
});
