import { describe, expect, it } from 'vitest';
import { DEFAULT_PREFERENCES } from '../../../../models/rules/people/preferences.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

describe('preferences', () => {
  it('are kept for each user, one choice at a time', async () => {
    await world.author.call('PATCH', 'preferences', { ignore_whitespace: '1' });
    await world.author.call('PATCH', 'preferences', { view_diffs_side_by_side: false });
    expect((await world.author.get('preferences')).preferences).toEqual({
      ...DEFAULT_PREFERENCES,
      ignore_whitespace: true,
      view_diffs_side_by_side: false,
    });
    expect((await world.reviewer.get('preferences')).preferences).toEqual(DEFAULT_PREFERENCES);
  });
});

describe("a path from the repository's root", () => {
  it("names a review's file in every call that takes its depot path", async () => {
    const { id, file, depot } = await world.newReview();
    const { reviewer } = world;
    const path = 'file.txt';
    const input = { body: 'Why?', context: { file: path, rightLine: 2 } };
    const [comment] = (await reviewer.post(`reviews/${id}/comments`, input)).comments;
    const [draft] = (await reviewer.post(`drafts/reviews/${id}`, input)).drafts;
    const marked = await reviewer.post(`reviews/${id}/files/read`, { version: 1, path });
    const [edit] = (await world.author.post('edits', { review: id, path })).edits;
    expect([
      comment.context.file,
      draft.context.file,
      marked.files[0].depotFile,
      edit.files[0].key,
    ]).toEqual([file, file, file, file]);
    expect((await reviewer.get(`comments/reviews/${id}/lines?file=./${path}`)).lines[1]).toBe(
      'TWO',
    );

    for (const other of [`//${depot}/other/${path}`, `../${path}`, `${depot}/main/${path}`]) {
      const lost = { body: 'Why?', context: { file: other } };
      expect(await reviewer.refusal('POST', `reviews/${id}/comments`, lost)).toBeDefined();
    }
  });
});

describe('a read mark', () => {
  it("holds the file's digest in the version that was read, until it is taken off", async () => {
    const { id, file: path, tree } = await world.newReview();
    const [{ digest, changeDigest }] = (await world.visitor.get(`reviews/${id}/files`)).files;
    await tree.propose('More', { 'file.txt': 'other\n' });
    const readers = async () => (await world.visitor.get(`reviews/${id}/files/readby`)).filesInfo;

    await world.reviewer.post(`reviews/${id}/files/read`, { version: 1, path });
    expect(await readers()).toEqual([
      { review: id, depotFile: path, readBy: { reviewer: { version: 1, digest, changeDigest } } },
    ]);
    await world.reviewer.post(`reviews/${id}/files/unread`, { version: 2, path });
    expect(await readers()).toEqual([]);
  });

  it('can be set on a file that a later version moved back', async () => {
    const { tree } = await world.newDepot({ 'old.txt': 'text\n' });
    const id = await tree.propose('Move', { 'old.txt': null, 'new.txt': 'text\n' });
    await tree.propose('Back', { 'old.txt': 'text\n', 'new.txt': null, 'other.txt': 'x\n' });
    const { files } = await world.visitor.get(`reviews/${id}/files?from=1&to=2`);
    const { depotFile: path, digest, changeDigest } = files.find(({ action }) => action === 'move');

    const marked = await world.reviewer.post(`reviews/${id}/files/read`, { version: 2, path });
    expect(marked.files[0].readBy.reviewer).toEqual({ version: 2, digest, changeDigest });
  });

  it('is refused for a file or version that the review lacks', async () => {
    const { id, file } = await world.newReview();
    for (const body of [
      { version: 2, path: file },
      { version: 1, path: `${file}x` },
    ]) {
      expect((await world.reviewer.send('POST', `reviews/${id}/files/read`, body)).status).toBe(
        404,
      );
    }
  });
});
