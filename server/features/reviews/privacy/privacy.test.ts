import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { confirmProjects } from '../../../../models/db/migrations/privacy.ts';
import { changeDirectory } from '../../../access/directory.ts';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { startListener } from '../../../testing/services/listener.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer({ outbound: { allow: ['127.0.0.1'] } });

beforeAll(async () => {
  world.outsider = await world.admin.addUser('outsider');
});

const sees = async (person, path) => (await person.send('GET', path)).status === 200;
const isPublic = (id) => sees(world.visitor, `reviews/${id}`);
const idsIn = (stderr) => [...stderr.matchAll(/:\d+\/reviews\/(\d+)/g)].map(([, id]) => Number(id));
const change = (person, project, edit) => person.call('PATCH', `projects/${project}`, edit);

async function addProject(person, depot, folder, more = {}) {
  const branches = [{ name: 'Main', paths: `//${depot}/main/${folder}...` }];
  const project = { name: `${person.id} ${depot}`, members: [person.id], private: true, branches };
  const { projects, hiddenReviews } = await person.post('projects', { ...project, ...more });
  return { project: projects[0].id, hiddenReviews };
}

/** A depot whose folder `secret` belongs to the author's private project. */
async function withSecretFolder() {
  const { depot, tree } = await world.newDepot({ 'secret/a': 'a\n', open: 'open\n' });
  return { depot, tree, ...(await addProject(world.author, depot, 'secret/')) };
}

describe('a private review', () => {
  it('stays so through a later version, a public project, and its own going public or away', async () => {
    const { depot, tree, project } = await withSecretFolder();
    const id = await tree.propose('Secret', { 'secret/a': 'b\n' });
    await tree.git('reset', '--hard', 'origin/main');
    await tree.commit('Open', { open: 'more\n' });
    await tree.push(`refs/reviews/${id}`);
    await addProject(world.outsider, depot, '', { private: false });
    await world.author.post(`reviews/${id}/refreshProjects`);
    await change(world.author, project, { private: false });
    await world.author.call('DELETE', `projects/${project}`);

    expect(await isPublic(id)).toBe(false);
    expect((await world.outsider.get(`reviews?depot=${depot}`)).totalCount).toBe(0);
    expect((await world.outsider.send('POST', `projects/${project}/release`, {})).status).toBe(403);
    expect(await world.author.post(`projects/${project}/release`)).toEqual({ released: 1 });
    expect(await isPublic(id)).toBe(true);
    expect((await world.admin.get('audit')).entries[0]).toMatchObject({
      action: 'released',
      user: 'author',
    });
  });

  it('is refused a required reviewer from outside, also in a push', async () => {
    const { tree } = await withSecretFolder();
    await tree.commit('Secret', { 'secret/a': 'b\n' });
    const { stderr } = await tree.push('refs/for/main', '-o', 'reviewer=*outsider');
    expect(stderr).toContain('outsider may not see this review');
  });

  it('is one whose commits touch a private path and take it back', async () => {
    const { tree } = await withSecretFolder();
    await tree.commit('Oops', { 'secret/b': 'b\n' });
    expect(await isPublic(await tree.propose('Undo', { 'secret/b': null, open: 'more\n' }))).toBe(
      false,
    );
  });

  it('takes the work that is stacked on it along, and is released from the bottom up', async () => {
    const { tree, project } = await withSecretFolder();
    for (const path of ['low', 'secret/a', 'high'])
      await tree.commit(`Add ${path}`, { [path]: 'b\n' });
    const ids = idsIn((await tree.push('refs/for/main', '-o', 'stack')).stderr);
    expect(await Promise.all(ids.map(isPublic))).toEqual([true, false, false]);

    const release = (review) =>
      world.author.send('POST', `projects/${project}/release`, { review });
    expect((await release(ids[2])).text).toContain('Release those first');
    await release(ids[1]);
    expect(await Promise.all(ids.map(isPublic))).toEqual([true, true, false]);
  });

  it("gives nothing to an outsider's review that was stacked on it earlier", async () => {
    const { depot, tree } = await withSecretFolder();
    const below = await tree.propose('Open', { open: 'more\n' });
    const own = await world.outsider.clone(depot);
    await own.git('pull', 'origin', `refs/reviews/${below}/1`);
    await own.commit('On top', { top: 'top\n' });
    const { review } = await own.push('refs/for/main', '-o', `parent=${below}`);
    await tree.propose('Secret', { 'secret/a': 'b\n' });
    expect(await world.outsider.refusal('POST', `reviews/${review}/rebase`, {})).toContain(
      'now private',
    );
  });

  it('keeps its commits private in a backport, a shelf, and work that builds on them', async () => {
    const { tree } = await withSecretFolder();
    await tree.push('refs/heads/rel');
    await tree.propose('Secret', { 'secret/a': 'b\n' });
    const { review: backport, stderr } = await tree.push('refs/for/rel');
    expect(stderr).toContain('It has work of a private project');
    const { change: shelf } = await tree.push('refs/shelve/rel');
    await tree.commit('On top', { open: 'more\n' });
    const { review: above } = await tree.push('refs/for/rel', '-o', 'new');
    for (const path of [`reviews/${backport}`, `changes/${shelf}`, `reviews/${above}`]) {
      expect(await sees(world.outsider, path), path).toBe(false);
    }
  });

  it("is not opened by a new group with the id of its deleted project's", async () => {
    const { tree, project } = await withSecretFolder();
    await world.admin.post('groups', { name: 'team', users: ['reviewer'] });
    await change(world.author, project, { subgroups: ['team'] });
    const id = await tree.propose('Secret', { 'secret/a': 'b\n' });
    await world.author.call('DELETE', `projects/${project}`);
    await world.admin.call('DELETE', 'groups/team');
    await world.admin.post('groups', { name: 'team', users: ['outsider'] });
    expect(await sees(world.outsider, `reviews/${id}`)).toBe(false);
  });

  it("is not sent to the runner of an outsider's unconfirmed project", async () => {
    const { depot, tree } = await withSecretFolder();
    const runner = await startListener();
    onTestFinished(runner.close);
    const tests = { enabled: true, url: runner.url };
    await addProject(world.outsider, depot, '', { private: false, tests });
    const id = await tree.propose('Secret', { 'secret/a': 'b\n' });
    await expect
      .poll(async () => (await world.author.review(id)).testRuns[0].messages.join())
      .toContain('An administrator can confirm');
    expect(runner.calls).toEqual([]);
  });

  it('gives a copy only the words that were committed', async () => {
    const { tree } = await withSecretFolder();
    await tree.push('refs/heads/rel');
    const id = await tree.propose('Hush', { 'secret/a': 'b\n' });
    await world.author.move(id, 'approved:commit', 'Plain');
    const { reviews } = await world.author.post(`reviews/${id}/cherry-pick`, { branch: 'rel' });
    expect(reviews[0].description).toMatch(/^Plain/);
  });

  it('that was released is private again once it has new private work', async () => {
    const { tree, project } = await withSecretFolder();
    const id = await tree.propose('Secret', { 'secret/a': 'b\n' });
    await world.author.post(`projects/${project}/release`, { review: id });
    await change(world.author, project, { members: ['author', 'reviewer'] });
    await tree.propose('Reworded', {}, '--amend');
    expect(await isPublic(id)).toBe(true);
    await tree.propose('More', { 'secret/a': 'c\n' });
    expect(await isPublic(id)).toBe(false);
  });
});

describe("a project's new paths", () => {
  it('hide earlier versions, stacks, shelves and edits, and say how many reviews', async () => {
    const { depot, tree } = await world.newDepot({ 'secret/a': 'a\n' });
    for (const path of ['secret/b', 'high']) await tree.commit(`Add ${path}`, { [path]: 'b\n' });
    const ids = idsIn((await tree.push('refs/for/main', '-o', 'stack')).stderr);
    const { change: shelf } = await tree.push('refs/shelve/main');
    await world.author.post(`comments/changes/${shelf}`, { body: 'whisper' });
    const [edit] = (await world.author.post('edits', { path: `//${depot}/main/secret/a` })).edits;
    await world.author.post(`edits/${edit.id}/files`, { path: 'secret/new' });

    const branches = [{ name: 'Main', paths: `//${depot}/main/secret/...` }];
    const asked = { name: 'Soon', members: ['author'], private: true, branches };
    expect(await world.author.post('privacy/preview', asked)).toEqual({ hiddenReviews: 2 });
    expect((await addProject(world.author, depot, 'secret/')).hiddenReviews).toBe(2);
    for (const path of [
      ...ids.map((id) => `reviews/${id}`),
      `changes/${shelf}`,
      `edits/${edit.id}`,
    ]) {
      expect([await sees(world.author, path), await sees(world.outsider, path)], path).toEqual([
        true,
        false,
      ]);
    }
    expect((await world.outsider.send('GET', 'activity')).text).not.toContain('whisper');
    const [other] = (await world.outsider.post('edits', { path: `//${depot}/main/secret/a` }))
      .edits;
    expect(other.id).not.toBe(edit.id);
  });

  it("hide no outsider's review until an administrator confirms them", async () => {
    const { depot, id, tree } = await world.newReview();
    const { project } = await addProject(world.outsider, depot, '', { private: false });
    await tree.propose('More', { b: 'b\n' });
    expect((await change(world.outsider, project, { private: true })).projects[0]).toMatchObject({
      owners: ['outsider'],
      unconfirmedBranches: ['main'],
    });
    await tree.propose('Yet more', { c: 'c\n' });
    expect(await isPublic(id)).toBe(true);

    const asked = (await world.admin.get('confirmations')).projects.find(
      (one) => one.id === project,
    );
    expect((await world.outsider.send('POST', `projects/${project}/confirm`, {})).status).toBe(403);
    await world.admin.post(`projects/${project}/confirm`, { revision: asked.revision });
    expect([await isPublic(id), await sees(world.author, `reviews/${id}`)]).toEqual([false, true]);
  });

  it("hide no outsider's review that a member adds a version or a stacked review to", async () => {
    const { depot, tree } = await world.newDepot();
    for (const name of ['a', 'b', 'c']) await tree.commit(`Add ${name}`, { [name]: 'x\n' });
    const ids = idsIn((await tree.push('refs/for/main', '-o', 'stack')).stderr);
    await addProject(world.outsider, depot, '');
    const own = await world.outsider.clone(depot);
    await own.git('pull', 'origin', `refs/reviews/${ids[0]}/1`);
    await own.commit(`Mine #append-${ids[0]}`, { d: 'x\n' });
    const { review } = await own.push('refs/for/main', '-o', `parent=${ids[0]}`);
    expect((await own.push('refs/shelve/main')).stderr).toContain('Make it a review of your own');
    expect(await Promise.all([...ids, review].map(isPublic))).toEqual([true, true, true, false]);
  });

  it('let a lax workflow displace the global one only once they are confirmed', async () => {
    const { depot, tree } = await world.newDepot();
    const rules = (rule) => ({ name: 'Global Workflow', on_submit: { without_review: { rule } } });
    await world.admin.call('PUT', 'workflows/0', rules('reject'));
    const [{ id: workflow }] = (await world.author.post('workflows', { name: 'Lax' })).workflows;
    const { project } = await addProject(world.author, depot, '', { private: false, workflow });
    await tree.commit('Unreviewed', { b: 'b\n' });
    expect((await tree.push('refs/heads/main')).stderr).toContain(
      'rejects commits without a review',
    );

    await world.admin.post(`projects/${project}/confirm`);
    expect((await tree.push('refs/heads/main')).ok).toBe(true);
    await world.admin.call('PUT', 'workflows/0', rules('no_checking'));
  });
});

describe('a personal feed', () => {
  it('is read by its owner, and by no other user or visitor', async () => {
    const feed = 'activity?stream=personal-author';
    const readers = [world.author, world.outsider, world.visitor];
    expect(await Promise.all(readers.map((one) => sees(one, feed)))).toEqual([true, false, false]);
  });
});

describe('a private project from before paths were confirmed', () => {
  it('counts as confirmed, and takes hold of the reviews under its paths', async () => {
    const { depot, id } = await world.newReview();
    const { project } = await addProject(world.outsider, depot, '');
    const { native } = world.app.database;
    const $unset = { confirmedPaths: '', wasPrivate: '' };
    await native.collection('projects').updateOne({ id: project }, { $unset });

    await confirmProjects(native);
    // A real migration runs before the server has read the directory.
    await transact(contextFor(world.app, SYSTEM), changeDirectory);
    await expect.poll(() => isPublic(id)).toBe(false);
    expect(
      (await world.outsider.get(`projects/${project}`)).projects[0].unconfirmedBranches,
    ).toEqual([]);
  });
});
