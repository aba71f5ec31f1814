import { beforeAll, describe, expect, it } from 'vitest';
import { edit } from '../../../testing/editing.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

beforeAll(async () => {
  world.outsider = await world.admin.addUser('outsider');
});

/** One attempt at a write, which fails where a transaction would wait or try again. */
function writeAtOnce(id) {
  const { native } = world.app.database;
  return native.client.withSession((session) => {
    session.startTransaction();
    return native.collection('reviews').updateOne({ id }, { $inc: { revision: 1 } }, { session });
  });
}

describe("a private project's work", () => {
  it("does not go into an outsider's review, by a push or in the editor", async () => {
    const { admin, author: member, outsider } = world;
    const { depot, tree } = await world.newDepot({ 'secret/a': 'a\n', open: 'open\n' });
    const branches = [{ name: 'Main', paths: `//${depot}/main/secret/...` }];
    await admin.post('projects', { name: 'Vault', members: ['author'], private: true, branches });
    const theirs = await outsider.clone(depot);
    const id = await theirs.propose('Open', { open: 'more\n' });
    const hidden = await tree.propose('Secret', { 'secret/plan': 'Hush\n' });
    await member.comment(hidden, 'Not for @outsider');
    expect((await member.review(hidden)).participants).toEqual(['author']);
    const refusal = 'private work of Vault, which outsider may not see';

    expect((await tree.push(`refs/reviews/${id}`, '-o', 'replace')).stderr).toContain(refusal);
    const editing = await edit(member, 'open', id);
    const adding = member.refusal('POST', `edits/${editing.id}/files`, { path: 'secret/new' });
    expect(await adding).toContain('closed to outsider');

    // Their own change to its files makes the review private, and members may then help with it.
    await theirs.amend('Open', { 'secret/a': 'b\n' });
    await theirs.push(`refs/reviews/${id}`);
    const secret = await tree.git('rev-parse', 'HEAD');
    await tree.git('fetch', 'origin', `refs/reviews/${id}/2`);
    await tree.git('reset', '--hard', 'FETCH_HEAD');
    await tree.commit('Help', { 'secret/a': 'c\n' });
    expect((await tree.push(`refs/reviews/${id}`)).ok).toBe(true);
    await tree.git('merge', '--no-edit', secret.trim());
    expect((await tree.push(`refs/reviews/${id}`)).stderr).toContain(refusal);
  });
});

describe('a long write to a review', () => {
  it('wins over comments that keep arriving', async () => {
    const { id } = await world.newReview();
    const comments = [];
    let attempts = 0;
    await world.app.database.transaction(async ({ reviews }) => {
      const review = await reviews.findOne({ id });
      const comment = world.reviewer.comment(id, `Attempt ${++attempts}`);
      comments.push(comment);
      if (attempts === 1) await comment;
      // From the second attempt on, another writer finds the review taken.
      else await expect(writeAtOnce(id)).rejects.toMatchObject({ codeName: 'WriteConflict' });
      await reviews.replace({ id }, { ...review, description: 'Reworded' });
    });
    await Promise.all(comments);
    const { description, comments: counts } = await world.author.review(id);
    expect([description, counts[0]]).toEqual(['Reworded', attempts]);
  });
});

describe('under a branch rule', () => {
  it('an approval counts only from an enabled person who typed none of it', async () => {
    const { admin, author, reviewer, outsider } = world;
    const { id, depot } = await world.newReview();
    const rules = [{ branch: 'main', approvals: 1, resolved: true }];
    await admin.call('PUT', `depots/${depot}/rules`, { rules });
    const unmet = async () =>
      (await author.get(`reviews/${id}/requirements`)).requirements
        .filter(({ met, kind }) => !met && ['approvals', 'threads'].includes(kind))
        .map(({ kind }) => kind);
    const approve = (who) =>
      who.post(`drafts/reviews/${id}/finish`, { version: 2, verdict: 'approve', summary: 'LGTM' });

    const path = `//${depot}/main/file.txt`;
    const [typing, saving] = [await edit(reviewer, path, id), await edit(admin, path, id)];
    typing.replace(typing.read(), 'Mine\n');
    await expect.poll(saving.read).toBe('Mine\n');
    expect((await saving.save('shelve', { comment: 'Fixed' })).status).toBe(200);

    // Neither the comment on the save nor a summary with an approval is a thread to resolve.
    await approve(reviewer);
    expect(await unmet()).toEqual(['approvals']);
    const [summary] = (await approve(outsider)).comments;
    expect(await unmet()).toEqual([]);

    await author.post(`comments/${summary.id}`, { body: 'Are you sure?', reopen: true });
    await admin.post('users/outsider/disable');
    expect(await unmet()).toEqual(['approvals', 'threads']);
  });
});
