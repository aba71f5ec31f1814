import { describe, expect, it, onTestFinished } from 'vitest';
import { edit } from '../../../testing/editing.ts';
import { sharedServer, startTestServer } from '../../../testing/test-server.ts';

const world = sharedServer();
let serial = 0;

async function addWorkflow(settings, who = world.admin) {
  const body = { name: `Flow ${++serial}`, shared: true, ...settings };
  return (await who.post('workflows', body)).workflows[0];
}

async function projectWith(settings, project = {}) {
  const { id, name } = await addWorkflow(settings);
  const members = ['author', 'reviewer'];
  return { ...(await world.newProject({ workflow: id, members, ...project })), name };
}

const onSubmit = (name, rule) => ({ on_submit: { [name]: { rule } } });
const change = (text = 'changed') => ({ 'file.txt': `${text}\n` });

describe('a workflow', () => {
  it('is seen by others only while it is shared, and stays in use after that', async () => {
    const { id, name } = await addWorkflow({}, world.reviewer);
    const { project } = await world.newProject({ workflow: id, owners: ['author'] });
    await world.reviewer.call('PUT', `workflows/${id}`, { name, shared: false });

    expect(await world.author.refusal('GET', `workflows/${id}`)).toMatch(/^404/);
    const { projects } = await world.author.call('PATCH', `projects/${project}`, { workflow: id });
    expect(projects).toMatchObject([{ workflow: id }]);
    const other = { name: 'Other', members: ['author'], workflow: id };
    expect(await world.author.refusal('POST', 'projects', other)).toEqual({
      workflow: `There is no workflow ${id}.`,
    });
    expect(await world.reviewer.refusal('DELETE', `workflows/${id}`)).toContain(
      'still used by the project',
    );
    expect((await world.visitor.get(`projects?workflow=${id}`)).totalCount).toBe(1);
  });

  it.each([
    [{ name: 'GLOBAL workflow' }, 'name'],
    [{ owners: [] }, 'owners'],
    [{ tests: [{ id: 99 }] }, 'tests'],
    [onSubmit('with_review', 'always'), 'on_submit.with_review.rule'],
  ])('with %j is refused under the field', async (flaw, field) => {
    const problems = await world.author.refusal('POST', 'workflows', { name: 'Flawed', ...flaw });
    expect(Object.keys(problems)).toEqual([field]);
  });

  it('that is global binds everyone but those it excludes, and cannot be deleted', async () => {
    const { tree, depot } = await world.newDepot();
    const save = (rule, excluded) =>
      world.admin.call('PUT', 'workflows/0', {
        name: 'Global Workflow',
        on_submit: { without_review: { rule, mode: 'policy' } },
        user_exclusions: { rule: excluded },
      });
    await save('reject', ['reviewer']);
    onTestFinished(() => save('no_checking', []));

    const exempt = await world.reviewer.clone(depot);
    for (const one of [tree, exempt]) await one.commit('Direct', change());
    expect((await tree.push('refs/heads/main')).stderr).toContain('"Global Workflow" rejects');
    expect((await exempt.push('refs/heads/main')).ok).toBe(true);
    expect(await world.admin.refusal('DELETE', 'workflows/0')).toMatch(/^409/);
  });

  it('answers 501 where workflows are off', async () => {
    const { admin, stop } = await startTestServer({ workflow: { enabled: false } });
    onTestFinished(stop);
    expect(await admin.refusal('GET', 'workflows')).toMatch(/^501/);
  });
});

describe('a commit without a review', () => {
  it('is rejected from a push, the editor and the API, with the rule and what to do', async () => {
    const { tree, depot, name } = await projectWith(onSubmit('without_review', 'reject'));
    await tree.commit('Sneak in', change());
    await tree.commit('Undo', { 'file.txt': 'one\ntwo\nthree\n' });
    const { stderr } = await tree.push('refs/heads/main');
    expect(stderr).toContain(`The workflow "${name}" rejects commits without a review.`);
    expect(stderr).toContain(
      `git push origin ${await tree.git('rev-parse', 'HEAD')}:refs/for/main`,
    );

    expect((await tree.push('refs/heads/topic')).ok).toBe(true);
    expect((await tree.push('refs/heads/main')).ok).toBe(false);

    const editor = await edit(world.author, `//${depot}/main/file.txt`);
    editor.replace('two', '2');
    expect((await editor.save('submit')).text).toContain('rejects commits without a review');
    const put = { action: 'submit', content: 'x', description: 'x' };
    const refusal = await world.author.refusal('PUT', `files/${depot}/main/file.txt`, put);
    expect(refusal).toMatch(/^403.*Shelve it and request a review/);
    expect(refusal).not.toContain('git push');
    expect((await editor.save('shelve')).status).toBe(200);
  });

  it('is rejected if it is a merge that undoes what the branch had', async () => {
    const { tree } = await projectWith(onSubmit('without_review', 'reject'));
    const id = await tree.propose('Reviewed', change());
    await world.reviewer.move(id, 'approved:commit');
    await tree.git('fetch');
    await tree.git('reset', '--hard', 'HEAD~');
    await tree.git('merge', '--no-ff', '--strategy=ours', '-m', 'Undo', 'origin/main');
    expect((await tree.push('refs/heads/main')).stderr).toContain('commits without a review');
  });

  it('is rejected if it names a review that is kept from whoever pushes it', async () => {
    const { tree, depot } = await projectWith(onSubmit('without_review', 'reject'), {
      private: true,
      members: ['author'],
    });
    const id = await tree.propose('Hidden', change());
    const outsider = await world.reviewer.clone(depot);
    await outsider.commit(`Mine #review-${id}`, change('mine'));
    expect((await outsider.push('refs/heads/main')).stderr).toContain('commits without a review');
  });

  it('gets one, commit by commit, unless it says that it is not ready', async () => {
    const { tree, project } = await projectWith(onSubmit('without_review', 'auto_create'));
    await tree.commit('First', change('1'));
    await tree.commit('Second #wip', change('2'));
    expect((await tree.push('refs/heads/main')).stderr).toContain('take #wip out');

    await tree.amend('Second #review');
    await tree.push('refs/heads/main');
    const reviews = async () => (await world.author.get(`reviews?project=${project}`)).reviews;
    await expect.poll(() => world.app.database.tables.tasks.count({})).toBe(0);
    expect(
      (await reviews()).map(({ description, pending }) => [description, pending]).sort(),
    ).toEqual([
      ['First', false],
      ['Second', false],
    ]);
  });
});

describe('a commit with a review', () => {
  const strict = {
    on_submit: { with_review: { rule: 'approved' }, without_review: { rule: 'reject' } },
  };

  it('lands only once approved, with the approved content, and brings nothing along', async () => {
    const { tree } = await projectWith(strict);
    await tree.commit('Part one', { 'a.txt': 'a\n' });
    const id = await tree.propose('Part two', change());
    expect((await tree.push('refs/heads/main')).stderr).toContain(
      `review ${id}, which is not approved`,
    );

    await world.reviewer.move(id, 'approved');
    await tree.commit(`More #review-${id}`, change('more'));
    expect((await tree.push('refs/heads/main')).stderr).toContain('approved with other content');
    await tree.git('reset', '--hard', 'HEAD~');
    expect((await tree.push('refs/heads/main')).ok).toBe(true);
    expect((await world.author.review(id)).pending).toBe(false);
  });

  it('brings no unapproved layer of its stack along in a merge', async () => {
    const { tree } = await projectWith(strict);
    await tree.commit('Lower', { 'a.txt': 'a\n' });
    const upper = await tree.commit('Upper', change());
    const { stderr } = await tree.push('refs/for/main', '-o', 'stack');
    const [lowerId, upperId] = [...stderr.matchAll(/:\d+\/reviews\/(\d+)/g)].map(([, id]) => id);
    await tree.git('reset', '--hard', 'origin/main');
    await tree.git('merge', '--no-ff', '-m', 'Upper, merged', upper);
    await tree.push(`refs/reviews/${upperId}`);
    await world.reviewer.move(upperId, 'approved');
    expect((await tree.push('refs/heads/main')).stderr).toContain(
      `review ${lowerId}, which is not approved`,
    );
  });

  it('may be reworded if it names its review', async () => {
    const { tree } = await projectWith(strict);
    const id = await tree.propose('Work', change());
    await world.reviewer.move(id, 'approved');
    await tree.amend(`Better words #review-${id}`);
    expect((await tree.push('refs/heads/main')).ok).toBe(true);
    await expect.poll(async () => (await world.author.review(id)).pending).toBe(false);
  });
});

describe('a review', () => {
  it('in an end state takes no new version', async () => {
    const { tree } = await projectWith({ end_rules: { update: { rule: 'no_revision' } } });
    const id = await tree.propose('Work', change());
    await world.author.move(id, 'archived');
    expect((await world.author.review(id)).changeModify).toBe(false);
    await tree.amend('Work', change('again'));
    expect((await tree.push(`refs/reviews/${id}`)).stderr).toContain(`Review ${id} is archived.`);
    await world.author.move(id, 'needsReview');
    expect((await tree.push(`refs/reviews/${id}`)).ok).toBe(true);
  });

  it("is approved by its members' votes alone, and not against a down vote", async () => {
    const rules = { counted_votes: { rule: 'members' }, auto_approve: { rule: 'votes' } };
    const { tree } = await projectWith(rules, {
      members: ['author', 'reviewer'],
      minimumUpVotes: 1,
    });
    const id = await tree.propose('Work', change());
    async function stateAfter(person, vote) {
      await person.vote(id, vote);
      await expect.poll(() => world.app.database.tables.tasks.count({})).toBe(0);
      return (await world.author.review(id)).state;
    }
    expect(await stateAfter(world.admin, 'up')).toBe('needsReview');
    await world.admin.vote(id, 'down');
    expect(await stateAfter(world.reviewer, 'up')).toBe('needsReview');
    expect(await stateAfter(world.admin, 'clear')).toBe('approved');
  });

  it('commits itself when ready, unless a new version has come since it was asked to', async () => {
    const { id, tree } = await world.newReview();
    await world.author.post(`reviews/${id}/autocommit`, { version: 1 });
    await tree.amend('Shout two', change('again'));
    await tree.push(`refs/reviews/${id}`);
    expect((await world.author.review(id)).commitWhenReady).toBeNull();
    expect(await world.author.refusal('POST', `reviews/${id}/autocommit`, { version: 1 })).toMatch(
      /^409/,
    );

    await world.author.post(`reviews/${id}/autocommit`);
    await world.reviewer.move(id, 'approved');
    await expect
      .poll(async () => (await world.author.review(id)).commitStatus)
      .toMatchObject({
        status: 'Committed',
        committer: 'author',
      });
  });
});
