import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();
const LONG = 'one\ntwo\nthree\nfour\nfive\n';

/** Gives a download to `git apply` or `git am` on top of `base`, and returns the resulting tree. */
async function applied(tree, base, path) {
  const reply = await fetch(world.url + path, { headers: world.reviewer.headers });
  const file = join(tree.folder, '.git/download');
  await writeFile(file, Buffer.from(await reply.arrayBuffer()));
  await tree.git('checkout', '--force', '--detach', base);
  await tree.git(...(path.endsWith('.diff') ? ['apply', '--index'] : ['am']), file);
  return tree.git('write-tree');
}

const treeOf = (tree, commit) => tree.git('rev-parse', `${commit}^{tree}`);

describe('a diff and a patch', () => {
  it('give each version back, with binary files, renames and authors', async () => {
    const { tree } = await world.newDepot({ old: LONG });
    const first = await tree.commit(
      'Move\n\nWhy.',
      { old: null, '新 name': LONG, bin: Buffer.from([0, 1, 255]), latin: Buffer.from([233, 10]) },
      '--author=Guest <guest@example.org>',
    );
    const { review: id } = await tree.push('refs/for/main');
    await tree.commit('Empty');
    const last = await tree.commit('More', { bin: Buffer.from([0, 2]) });
    await tree.push(`refs/reviews/${id}`);

    const [whole, earlier] = [await treeOf(tree, last), await treeOf(tree, first)];
    expect(await applied(tree, 'origin/main', `/reviews/${id}/v1.diff`)).toBe(earlier);
    expect(await applied(tree, 'origin/main', `/reviews/${id}.diff`)).toBe(whole);
    expect(await applied(tree, 'origin/main', `/reviews/${id}.patch`)).toBe(whole);
    expect(await tree.git('log', '--format=%an: %s', 'origin/main..')).toBe(
      'author in Git: More\nGuest: Move',
    );
    const asJson = { Accept: 'application/json' };
    const { text, headers } = await world.author.send(
      'GET',
      `/reviews/${id}.diff`,
      undefined,
      asJson,
    );
    expect(text).toContain('rename from old');
    expect(headers.get('content-type')).toBe('text/plain; charset=utf-8');
    expect((await world.author.send('GET', `/reviews/${id}/v3.diff`)).status).toBe(404);
  });

  it('keep what a merge did, and serve a first commit', async () => {
    const { tree, depot } = await world.newDepot();
    const root = await tree.git('rev-parse', 'HEAD');
    const side = await tree.commit('Side', { a: 'a\n' });
    await tree.git('switch', '--detach', root);
    await tree.commit('Meanwhile', { b: 'b\n' });
    await tree.push('refs/heads/main');
    await tree.git('switch', '--detach', side);
    await tree.git('merge', '--no-commit', 'origin/main');
    const id = await tree.propose('Catch up', { c: 'only in the merge\n' });
    const merged = await treeOf(tree, 'HEAD');
    expect(await applied(tree, 'origin/main', `/reviews/${id}.patch`)).toBe(merged);

    const start = (await world.author.get(`changes?path=${depot}`)).changes.at(-1);
    await tree.commit('Nothing', { 'README.md': null, a: null, b: null, c: null });
    const empty = await tree.git('rev-parse', 'HEAD');
    for (const format of ['diff', 'patch']) {
      const result = await applied(tree, empty, `/changes/${start.id}.${format}`);
      expect(result).toBe(await treeOf(tree, root));
    }
  });

  it('leave the page of a depot with such a name alone', async () => {
    const { headers } = await world.author.send('GET', '/changes/tools.patch');
    expect(headers.get('content-type')).toContain('text/html');
  });
});
