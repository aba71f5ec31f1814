import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { objectOf, pointerTo } from '../../../testing/large-files.ts';
import type { Person } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

const ATTRIBUTES = { '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n' };

async function cloneWithLfs(person: Person, depot: string) {
  const tree = await person.clone(depot);
  await tree.git('lfs', 'install', '--local');
  await tree.git('lfs', 'pull');
  return tree;
}

const hashOf = async (tree, path) => objectOf(await readFile(join(tree.folder, path))).oid;

describe('the real git-lfs', () => {
  it('pushes a review to a restricted depot, and pulls it once it is committed', async () => {
    const { admin, author, reviewer } = world;
    const { depot } = await world.newDepot(ATTRIBUTES);
    await admin.call('PUT', `depots/${depot}/access`, {
      readers: ['reviewer'],
      writers: ['author'],
    });
    const tree = await cloneWithLfs(author, depot);
    const large = randomBytes(20 * 2 ** 20);
    const many = Array.from({ length: 120 }, (_, index) => [`many/${index}.bin`, `n${index}`]);
    const id = await tree.propose('Add art', { 'art.bin': large, ...Object.fromEntries(many) });
    expect(await tree.git('show', 'HEAD:art.bin')).toBe(pointerTo(large).trim());
    expect((await admin.move(id, 'approved:commit')).status).toBe(200);

    const reader = await cloneWithLfs(reviewer, depot);
    expect(await hashOf(reader, 'art.bin')).toBe(objectOf(large).oid);
    expect(await hashOf(reader, 'many/119.bin')).toBe(objectOf('n119').oid);

    await reader.commit('Mine', { 'mine.bin': 'mine' });
    const refused = await reader.attempt('lfs', 'push', 'origin', 'main');
    expect(refused).toMatchObject({ ok: false, stderr: expect.stringContaining('may not write') });
  });

  it("locks a file, stops another's push of it, and unlocks it", async () => {
    const { author, reviewer, visitor } = world;
    const { depot } = await world.newDepot(ATTRIBUTES);
    const mine = await cloneWithLfs(author, depot);
    await mine.commit('Add art', { 'le café.bin': 'one' });
    expect(await mine.push('refs/heads/main')).toMatchObject({ ok: true });
    await mine.git('lfs', 'lock', 'le café.bin');

    const anonymous = await cloneWithLfs(visitor, depot);
    expect(await hashOf(anonymous, 'le café.bin')).toBe(objectOf('one').oid);
    expect(await anonymous.git('lfs', 'locks')).toMatch(/le café\.bin\s+author/);

    const theirs = await cloneWithLfs(reviewer, depot);
    await theirs.git('config', 'lfs.locksverify', 'true');
    const second = await theirs.attempt('lfs', 'lock', 'le café.bin');
    expect(second.stderr).toContain('already locked by author');
    await theirs.commit('Repaint', { 'le café.bin': 'two' });
    const halted = await theirs.attempt('push', 'origin', 'main');
    expect([halted.ok, halted.stdout + halted.stderr]).toEqual([
      false,
      expect.stringContaining('locked files'),
    ]);

    expect((await theirs.attempt('lfs', 'unlock', 'le café.bin')).ok).toBe(false);
    await theirs.git('lfs', 'unlock', '--force', 'le café.bin');
    expect(await theirs.push('refs/heads/main')).toMatchObject({ ok: true });
    expect(await mine.git('lfs', 'locks')).toBe('');
  });
});
