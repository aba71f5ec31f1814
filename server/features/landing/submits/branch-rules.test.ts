import { execFileSync } from 'node:child_process';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { countUnresolvedThreads } from '../../../../models/db/migrations/unresolved-threads.ts';
import { manualRunner, queueOf } from '../../../testing/commit-queue.ts';
import { Person } from '../../../testing/person.ts';
import { startGitHost } from '../../../testing/services/upstream.ts';
import { sharedServer, startTestServer } from '../../../testing/test-server.ts';
import { WorkTree } from '../../../testing/work-tree.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });
let third: Person;
beforeAll(async () => {
  third = await world.admin.addUser('third');
});

const setRules = (depot: string, body: object) =>
  world.admin.call('PUT', `depots/${depot}/rules`, body);

async function ruled(rule = {}, files = { 'file.txt': 'one\n' }) {
  const { depot, tree } = await world.newDepot(files);
  await setRules(depot, { rules: [{ branch: 'main', ...rule }] });
  return { depot, tree };
}

async function proposed(rule = {}) {
  const { depot, tree } = await ruled(rule);
  return { depot, tree, id: await tree.propose('Change', { 'file.txt': 'two\n' }) };
}

async function unmet(id: number) {
  const { requirements } = await world.admin.get(`reviews/${id}/requirements`);
  return requirements.filter(({ met, kind }) => !met && kind !== 'approval');
}
const unmetKinds = async (id: number) => (await unmet(id)).map(({ kind }) => kind);

const commit = (person, id: number, more = {}) =>
  person.send('POST', `reviews/${id}/transitions`, { transition: 'approved:commit', ...more });

const pushAs = (person, tree, depot: string, refspec: string, ...options: string[]) =>
  tree.attempt('push', ...options, person.remote(depot), refspec);

/** Runs the commands that a refusal ends in, as a shell would. */
async function paste(tree, stderr: string) {
  const [advice] = /git push origin .*(?=\))/.exec(stderr);
  for (const command of advice.split(' && ')) {
    const script = `printf '%s\\n' ${command.replace(/^git /, '')}`;
    const words = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).trim().split('\n');
    await tree.git(...words);
  }
}

const auditOf = async (admin, name: string) =>
  (await admin.get('audit')).entries.filter(
    (entry) => entry.action === 'bypassed' && entry.name === name,
  );

describe('a branch rule', () => {
  it('is refused by field if it is malformed, and keeps what it names from being deleted', async () => {
    const { depot } = await world.newDepot();
    const refusal = (rule) =>
      world.admin.refusal('PUT', `depots/${depot}/rules`, { rules: [{ branch: 'ok' }, rule] });
    for (const branch of ['', 'a[', 'a b', 'a**', 'a/', 'a..b', 'refs/heads/', 'ok'])
      expect(Object.keys(await refusal({ branch })), branch).toEqual(['rules.1.branch']);
    expect(await refusal({ branch: 'a', tests: [999] })).toEqual({
      'rules.1.tests': 'There is no test definition 999.',
    });
    expect(await refusal({ branch: 'a', bypass: ['nobody'] })).toHaveProperty(['rules.1.bypass']);
    expect(JSON.stringify(await refusal({ branch: 'a', aprovals: 2 }))).toContain('aprovals');

    const runner = await manualRunner(world);
    await world.admin.post('groups', { name: 'leads', users: ['third'] });
    const rule = { branch: 'main', tests: [runner.id], bypass: ['swarm-group-leads'] };
    const saved = await setRules(depot, { rules: [{ ...rule, branch: ' refs/heads/main ' }] });
    expect(saved.rules).toEqual([{ ...rule, approvals: 0, owners: false, resolved: false }]);
    for (const path of [`testdefinitions/${runner.id}`, 'groups/leads'])
      expect(await world.admin.refusal('DELETE', path)).toContain(`the rules of ${depot}`);

    const previous = { rules: [], tagRules: [] };
    expect(
      await world.admin.refusal('PUT', `depots/${depot}/rules`, { rules: [], previous }),
    ).toMatch(/^409/);
  });

  it('refuses an unreviewed push and a submit from the editor, with advice that works', async () => {
    const { depot, tree } = await ruled();
    const head = await tree.remoteHead();
    await tree.commit('Sneak', { 'file.txt': 'two\n' });
    const { ok, stderr } = await tree.push('refs/heads/main');
    expect(ok).toBe(false);
    expect(stderr).not.toContain('bypass');
    await paste(tree, stderr);
    const { reviews } = await world.author.get('reviews');
    expect(reviews[0]).toMatchObject({ depot, description: expect.stringContaining('Sneak') });
    expect((await tree.push('refs/heads/main')).stderr).toContain('is not approved');

    const [edit] = (await world.author.post('edits', { path: `//${depot}/main/file.txt` })).edits;
    await world.author.call('PATCH', `edits/${edit.id}/files`, {
      key: edit.files[0].key,
      path: 'b',
    });
    const save = { action: 'submit', description: 'Rename' };
    const refusal = await world.admin.refusal('PUT', `files/${depot}/main/file.txt`, {
      ...save,
      content: 'x',
    });
    expect(refusal).toContain('has no review. Shelve it and request a review');
    expect(refusal).not.toContain('push');
    expect(await world.author.refusal('POST', `edits/${edit.id}/save`, save)).toBe(refusal);
    const shelve = { ...save, action: 'shelve', requestReview: true };
    expect((await world.author.send('POST', `edits/${edit.id}/save`, shelve)).status).toBe(200);
    expect(await tree.remoteHead()).toBe(head);
  });

  it('lets a matching branch start only at reviewed commits, and never be rewritten or deleted', async () => {
    const { depot, tree } = await world.newDepot();
    await setRules(depot, { rules: [{ branch: 'main' }, { branch: 'release/*' }] });
    await tree.commit('Free', { free: 'x\n' });
    expect((await tree.push('refs/heads/release/a/deep')).ok).toBe(true);

    const branch = "release/it's$1";
    const refused = await tree.push(`refs/heads/${branch}`);
    expect(refused.ok).toBe(false);
    await paste(tree, refused.stderr);
    expect(await tree.remoteHead(`refs/heads/${branch}`)).toBe(await tree.remoteHead());
    expect((await world.author.get('reviews')).reviews[0]).toMatchObject({ depot, branch });

    expect((await tree.attempt('push', 'origin', `:${branch}`)).stderr).toContain('be deleted');
    await tree.git('checkout', '-q', '--orphan', 'other');
    await tree.commit('Other');
    expect((await tree.push(`refs/heads/${branch}`, '-f')).stderr).toContain('be rewritten');
  });

  it('lets no branch start inside a branch that a review merged', async () => {
    const { depot, tree } = await world.newDepot();
    async function mergeSide(name: string) {
      await tree.git('switch', '-c', name);
      const side = await tree.commit(name, { [name]: 'x\n' });
      await tree.push(`refs/heads/${name}`);
      await tree.git('switch', 'main');
      await tree.git('merge', '--no-ff', '-m', `Merge ${name}`, side);
      return side;
    }
    const old = await mergeSide('old');
    await tree.push('refs/heads/main');
    const head = await tree.remoteHead();
    await setRules(depot, { rules: [{ branch: 'main' }, { branch: 'release/*' }] });
    const free = await mergeSide('free');
    await commit(world.reviewer, (await tree.push('refs/for/main')).review);

    await tree.git('push', 'origin', `${old}:refs/heads/release/old`);
    const refused = await tree.attempt('push', 'origin', `${free}:refs/heads/release/1`);
    expect(refused.stderr).toContain('commits that had no review');
    await paste(tree, refused.stderr);
    expect(await tree.remoteHead('refs/heads/release/1')).toBe(head);
  });

  it.each(['squash', 'rebase'])(
    "takes a commit in place of a review's only if nothing is lost, by %s",
    async (strategy) => {
      const { tree } = await ruled({ approvals: 1, strategy });
      await tree.commit('One', { a: 'a\n' }, '--author=Dan <dan@example.org>');
      const id = await tree.propose('Two', { b: 'b\n' });
      await world.reviewer.move(id, 'approved');
      await tree.git('reset', '--soft', 'origin/main');
      await tree.commit(`Mine #review-${id}`);
      expect((await tree.push('refs/heads/main')).stderr).toContain('work by dan@example.org');

      await tree.amend(`Ours #review-${id}\n\nCo-authored-by: Dan <dan@example.org>`);
      const { ok, stderr } = await tree.push('refs/heads/main');
      expect(ok).toBe(strategy === 'squash');
      expect(stderr.includes('which main is to keep. Commit it in Waggle')).toBe(!ok);
    },
  );

  it('counts fresh approvals by people other than the author, one at a time', async () => {
    const { id, tree } = await proposed({ approvals: 2 });
    expect((await commit(world.author, id)).text).toContain('it needs 2 approvals');
    await world.admin.post('serviceaccounts', { User: 'bot' });
    const [{ token }] = (await world.admin.post('serviceaccounts/bot/tokens', { name: 'Bot' }))
      .tokens;
    await new Person(world.url, 'bot', token).vote(id);

    expect((await world.reviewer.move(id, 'approved')).json.data.state).toBe('needsReview');
    expect(await unmet(id)).toMatchObject([{ condition: { minimum: 2, missing: 1 } }]);
    await tree.amend('Change', { 'file.txt': 'three\n' });
    await tree.push(`refs/reviews/${id}`);
    expect((await third.move(id, 'approved')).json.data.state).toBe('needsReview');
    expect((await world.reviewer.move(id, 'approved')).json.data.state).toBe('approved');
    expect((await tree.push('refs/heads/main')).ok).toBe(true);
    expect((await world.author.review(id)).pending).toBe(false);
  });

  it('counts the approval of whoever made the latest change once the author accepts it', async () => {
    const { id, tree, depot } = await proposed({ approvals: 1 });
    await tree.commit('Mine', { 'file.txt': 'mine\n' });
    await pushAs(world.reviewer, tree, depot, `HEAD:refs/reviews/${id}`);
    await world.reviewer.vote(id);
    expect((await commit(world.reviewer, id)).text).toContain('once the author accepts');
    expect((await world.author.review(id)).turns).toContainEqual(
      expect.objectContaining({ user: 'author' }),
    );
    await world.author.vote(id);
    expect(await unmet(id)).toEqual([]);

    await tree.commit('More', { 'file.txt': 'more\n' });
    await pushAs(world.reviewer, tree, depot, `HEAD:refs/reviews/${id}`);
    await world.reviewer.vote(id);
    expect(await unmetKinds(id)).toEqual(['approvals']);
    expect((await commit(world.author, id)).status).toBe(200);
  });

  it('is held by a down vote, also once its voter is removed, until it is dismissed', async () => {
    const { id } = await proposed();
    await third.vote(id, 'down');
    await world.author.call('PUT', `reviews/${id}/participants`, { participants: { users: {} } });
    expect((await world.author.review(id)).participants).toEqual(['author']);
    expect((await commit(world.author, id)).text).toContain('third has objected');
    await world.reviewer.vote(id, 'down');
    for (const user of ['third', 'reviewer'])
      await world.admin.post(`reviews/${id}/dismiss`, { user, reason: 'Settled' });
    expect((await commit(world.author, id)).status).toBe(200);
  });

  it('waits for each thread to be archived or verified, also in a migrated review', async () => {
    const { id } = await proposed({ resolved: true });
    const remark = await world.reviewer.comment(id, 'Why?');
    await world.author.post(`comments/${remark.id}`, { body: 'Because' });
    const [task] = (
      await world.reviewer.post(`comments/reviews/${id}`, { body: 'Fix', taskState: 'open' })
    ).comments;
    const counts = async () => (await unmet(id)).map(({ condition }) => condition.count);
    expect(await counts()).toEqual([2]);

    const { native } = world.app.database;
    await native.collection('reviews').updateOne({ id }, { $unset: { 'comments.unresolved': 1 } });
    await countUnresolvedThreads(native);
    expect(await counts()).toEqual([2]);

    await world.reviewer.post(`comments/${remark.id}/archive`);
    await world.author.post(`comments/${task.id}/edit`, { taskState: 'addressed' });
    expect((await commit(world.author, id)).text).toContain('1 unresolved thread');
    await world.reviewer.post(`comments/${task.id}/edit`, { taskState: 'verified' });
    expect((await commit(world.author, id)).status).toBe(200);
  });

  it("asks the branch's owners of each file, wherever the branch has moved it", async () => {
    const CODEOWNERS = '/core/ @third\n/own/ @author\n/lost/ @nobody\n';
    const text = 'one\ntwo\nthree\nfour\n';
    const { depot, tree } = await world.newDepot({ CODEOWNERS, 'misc/a.js': text });
    const id = await tree.propose('Edit', { 'misc/a.js': `${text}five\n`, CODEOWNERS: '' });
    await tree.git('checkout', '-q', '--detach', 'origin/main');
    await tree.commit('Move', { 'misc/a.js': null, 'core/a.js': text });
    await tree.push('refs/heads/main');
    await setRules(depot, { rules: [{ branch: 'main', owners: true }] });

    await expect.poll(async () => (await world.author.review(id)).participants).toContain('third');
    expect((await commit(world.reviewer, id)).text).toContain('owners of core/a.js (third)');

    const other = await tree.propose('Add', { 'own/b': 'b\n', 'lost/c': 'c\n' });
    expect(await unmetKinds(other)).toEqual(['owners', 'owners']);
    await world.reviewer.vote(other);
    expect(await unmet(other)).toMatchObject([
      { condition: { path: 'lost/c' }, deadEnd: { wayOut: 'owners' } },
    ]);
    await tree.propose('More', { 'core/d': 'd\n' });
    expect(await unmet(other)).toHaveLength(3);
    expect((await commit(third, id)).status).toBe(200);
  });

  it('covers the commits that land, and not only their sum', async () => {
    const { tree } = await ruled({ owners: true }, { CODEOWNERS: '/core @third\n', core: 'a\n' });
    const id = await tree.propose('Add', { added: 'x\n' });
    await world.reviewer.move(id, 'approved');
    await tree.commit('Sneak in', { core: 'b\n' });
    await tree.commit('Put back', { core: 'a\n' });
    await tree.push(`refs/reviews/${id}`);
    expect((await tree.push('refs/heads/main')).stderr).toContain('approved with other commits');

    await world.reviewer.vote(id);
    expect((await tree.push('refs/heads/main')).stderr).toContain('owners of core');
    expect((await commit(world.author, id, { strategy: 'merge' })).text).toContain(
      'owners of core',
    );
    expect((await commit(third, id, { strategy: 'merge' })).status).toBe(200);
  });

  it('holds the commit in the queue for its test, and binds a user whom workflows exempt', async () => {
    const runner = await manualRunner(world);
    const { id, depot, tree } = await proposed({ approvals: 1, tests: [runner.id] });
    const exempt = (rule) =>
      world.admin.call('PUT', 'workflows/0', {
        name: 'Global Workflow',
        user_exclusions: { rule },
      });
    await exempt(['author']);
    onTestFinished(() => exempt([]));

    expect((await commit(world.author, id)).text).toContain('it needs 1 approval');
    expect((await tree.push('refs/heads/main')).ok).toBe(false);
    await world.reviewer.move(id, 'approved');
    expect((await tree.push('refs/heads/main')).stderr).toContain('has not passed');
    expect((await commit(world.author, id)).json.data.queued).toBe(true);
    await (await runner.callFor(id)).pass();
    await queueOf(world, depot, tree).lands(id);
    expect(runner.calls()).toHaveLength(1);
  });

  it('is bypassed only by those it names, with a reason that is audited and shown', async () => {
    const runner = await manualRunner(world);
    const { id, depot, tree } = await proposed({
      approvals: 1,
      tests: [runner.id],
      bypass: ['author'],
    });
    await third.vote(id, 'down');
    expect((await world.admin.review(id)).canBypass).toBe(false);
    expect((await commit(world.admin, id, { bypass: 'Urgent' })).status).toBe(403);
    expect((await commit(world.author, id, { bypass: ' ' })).status).toBe(400);
    expect((await world.author.review(id)).canBypass).toBe(true);
    await commit(world.author, id, { bypass: 'Urgent' });
    expect(await world.visitor.review(id)).toMatchObject({
      pending: false,
      commitStatus: { bypass: 'Urgent' },
    });
    expect(await auditOf(world.admin, `${id}`)).toMatchObject([{ user: 'author' }]);

    await tree.git('pull', '-q', '--rebase', 'origin', 'main');
    await tree.commit('Fix', { fix: 'x\n' });
    const option = ['-o', 'bypass=Site is down'];
    expect((await pushAs(world.admin, tree, depot, 'HEAD:main', ...option)).stderr).toContain(
      'may not bypass',
    );
    expect((await tree.push('refs/heads/main')).stderr).toContain('-o bypass=');
    expect((await tree.push('refs/heads/main', '-o', 'bypass=')).stderr).toContain(
      'takes a short reason',
    );
    expect((await tree.push('refs/heads/main', ...option)).ok).toBe(true);
    expect(JSON.stringify(await auditOf(world.admin, depot))).toContain('Site is down');
    const { activity } = await world.reviewer.get('activity');
    const told = activity.filter(({ action }) => action === 'bypassed the branch rules for');
    expect(told.map(({ description }) => description)).toEqual(['Site is down', 'Urgent']);
  });

  it("guards a new mirror's real default branch against pushes, but not against its fetch", async () => {
    const host = await startGitHost();
    onTestFinished(() => host.close());
    const { settings, tree } = await host.addRepository();
    await world.admin.post('mirrors', { name: 'mirrored', needsReview: true, ...settings });
    const status = async () => (await world.admin.get('depots/mirrored')).depots[0].status;
    await expect.poll(status).toBe('ready');

    const head = await tree.commit('Upstream', { up: 'x\n' });
    expect((await pushAs(world.author, tree, 'mirrored', 'HEAD:main')).stderr).toContain(
      'has no review',
    );
    await tree.push('refs/heads/main');
    await world.admin.post('depots/mirrored/mirror/fetch');
    expect((await world.admin.get('depots/mirrored/branches')).branches).toEqual([
      { name: 'main', commit: head },
    ]);
  });

  it('takes a first push, follows the default branch, and yields to the only account', async () => {
    const { admin, stop } = await startTestServer();
    onTestFinished(stop);
    await admin.post('depots', { name: 'app', needsReview: true });
    await admin.post('serviceaccounts', { User: 'bot' });
    const tree = await WorkTree.init('admin');
    const push = async (message) => {
      await tree.commit(message, { file: message });
      return (await pushAs(admin, tree, 'app', 'HEAD:refs/heads/master')).ok;
    };
    expect(await push('First')).toBe(true);
    expect((await admin.get('depots/app/rules')).rules).toMatchObject([
      { branch: 'master', approvals: 1 },
    ]);
    expect(await auditOf(admin, 'app')).toEqual([]);
    expect(await push('Alone')).toBe(true);
    expect(await auditOf(admin, 'app')).toHaveLength(1);

    await tree.commit('Reviewed', { file: 'reviewed' });
    await pushAs(admin, tree, 'app', 'HEAD:refs/for/master');
    const [{ id }] = (await admin.get('reviews')).reviews;
    expect((await commit(admin, id)).status).toBe(200);

    await admin.addUser('colleague');
    expect(await push('In company')).toBe(false);
    expect((await admin.get('depots/app/branches')).branches).toHaveLength(1);
  });
});

describe('a tag', () => {
  it('is made by any writer, and moved or deleted by an administrator or by rule', async () => {
    const { depot, tree } = await world.newDepot();
    for (const tag of ['v1', 'nightly-a'])
      expect((await tree.push(`refs/tags/${tag}`)).ok).toBe(true);
    await tree.commit('More');
    await setRules(depot, { rules: [], tagRules: [{ tag: 'nightly-*', movers: ['author'] }] });

    expect((await tree.push('refs/tags/v1', '-f')).stderr).toContain('takes an administrator');
    expect((await tree.attempt('push', 'origin', ':refs/tags/v1')).ok).toBe(false);
    expect((await pushAs(world.reviewer, tree, depot, ':refs/tags/nightly-a')).ok).toBe(false);
    expect((await tree.push('refs/tags/nightly-a', '-f')).ok).toBe(true);
    expect((await pushAs(world.admin, tree, depot, ':refs/tags/v1')).ok).toBe(true);
  });
});
