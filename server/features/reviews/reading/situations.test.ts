import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();

const filesOf = async (id: number) => (await world.reviewer.get(`reviews/${id}/files`)).files;

/** Marks each file of version 2, and names those whose mark then holds. */
async function readAll(id: number) {
  const files = await filesOf(id);
  for (const { depotFile } of files) {
    await world.reviewer.post(`reviews/${id}/files/read`, { version: 2, path: depotFile });
  }
  const { filesInfo } = await world.reviewer.get(`reviews/${id}/files/readby`);
  const digests = new Map(filesInfo.map((one) => [one.depotFile, one.readBy.reviewer.digest]));
  return files.map(({ path, depotFile, digest }) => [path, digests.get(depotFile) === digest]);
}

describe("a review's files", () => {
  it('count one that a later version renames once, and reading it completes them', async () => {
    const { tree } = await world.newDepot({ 'old.txt': numbered(20) });
    const id = await tree.propose('Edit', { 'old.txt': numbered(21) });
    await tree.propose('Rename', { 'old.txt': null, 'new.txt': numbered(21) });
    expect(await readAll(id)).toEqual([['new.txt', true]]);
  });

  it('hold both a moved file and a new one at its old path', async () => {
    const { tree } = await world.newDepot({ 'old.txt': numbered(20) });
    const id = await tree.propose('Move', { 'old.txt': null, 'new.txt': numbered(20) });
    await tree.propose('Reuse the name', { 'old.txt': 'Something else\n' });
    expect(await readAll(id)).toEqual([
      ['new.txt', true],
      ['old.txt', true],
    ]);
  });

  it("take an image's earlier picture from the base, whichever commit changed it", async () => {
    const picture = (shade: number) => Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, shade]);
    const { tree } = await world.newDepot({ 'logo.png': picture(1) });
    await tree.commit('Repaint', { 'logo.png': picture(2) });
    const id = await tree.propose('Describe', { 'notes.txt': 'Darker\n' });

    const [logo] = await filesOf(id);
    expect(logo.left.id).toBe(await tree.git('rev-parse', 'origin/main:logo.png'));
    expect(logo.right.id).toBe(await tree.git('rev-parse', 'HEAD:logo.png'));
  });
});
