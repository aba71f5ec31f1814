import { beforeAll, describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();
const change = { 'file.txt': 'changed\n' };

beforeAll(async () => {
  world.lead = await world.admin.addUser('lead');
  await world.admin.post('groups', { name: 'QA', users: ['reviewer', 'lead'] });
});

const movesOf = async (person, id) => Object.keys((await person.review(id)).transitions);

describe('a project', () => {
  it.each([
    [{ name: ' \t ' }, 'name'],
    [{ name: 'x'.repeat(1001) }, 'name'],
    [{ members: [] }, 'members'],
    [{ owners: ['nobody'] }, 'owners'],
    [{ branches: [{ name: 'A', paths: '//none/main/...' }] }, 'branches.0.paths'],
    [{ branches: [{ name: 'A', paths: ' \r\n' }] }, 'branches.0.paths'],
    [{ branches: ['A', 'a'].map((name) => ({ name, paths: 'x' })) }, 'branches.1.name'],
  ])('with a flaw is refused under the field (%#)', async (flaw, field) => {
    const project = { name: 'Flawed', members: ['author'], ...flaw };
    expect(Object.keys(await world.author.refusal('POST', 'projects', project))).toEqual([field]);
  });

  it('has a name of its own in any letter case, and a deleted one does not lend its id', async () => {
    const add = (name) => world.author.send('POST', 'projects', { name, members: ['author'] });
    const [{ id }] = (await add('Пчела & Co.')).json.data.projects;
    expect(id).toBe('пчела-co');
    expect((await add('ПЧЕЛА co')).text).toContain('That name is taken.');
    await world.author.call('DELETE', `projects/${id}`);
    expect((await add('Пчела & Co.')).json.data.projects[0].id).not.toBe(id);
  });

  it('is edited by its members only while it has no owners, and not from an overtaken form', async () => {
    const { project } = await world.newProject();
    expect(await world.author.refusal('PATCH', `projects/${project}`, {})).toMatch(/^403/);
    await world.admin.call('PATCH', `projects/${project}`, { owners: [] });
    await world.author.call('PATCH', `projects/${project}`, { owners: ['lead'], revision: 2 });
    expect(await world.author.refusal('PATCH', `projects/${project}`, {})).toMatch(/^403/);
    expect(await world.lead.refusal('PATCH', `projects/${project}`, { revision: 1 })).toMatch(
      /^409/,
    );
  });
});

describe("a project's changes", () => {
  it('are those to its paths, also when they came by another branch', async () => {
    const { project, depot, tree } = await world.newProject();
    const paths = [
      `//${depot}/main/src/...`,
      `-//${depot}/main/src/made/...`,
      `//${depot}/unborn/...`,
    ];
    await world.admin.call('PATCH', `projects/${project}`, { branches: [{ name: 'Main', paths }] });
    await tree.commit('Inside', { 'src/a.txt': 'a\n' });
    await tree.commit('Excluded', { 'src/made/b.txt': 'b\n' });
    await tree.commit('Outside', { 'c.txt': 'c\n' });
    for (const branch of ['topic', 'main']) await tree.push(`refs/heads/${branch}`);

    const { changes } = await world.visitor.get(`changes?project=${project}`);
    expect(changes.map(({ description }) => description.trim())).toEqual(['Inside']);
  });
});

describe("a project's review", () => {
  it('belongs to it by its files, version by version, and after a refresh', async () => {
    const { project, depot, tree } = await world.newProject();
    const setPaths = (paths) =>
      world.admin.call('PATCH', `projects/${project}`, { branches: [{ name: 'Main', paths }] });
    await setPaths(`//${depot}/main/...\r\n-//${depot}/main/docs/...`);
    const id = await tree.propose('Document', { 'docs/a.md': 'a\n' });
    expect((await world.author.review(id)).projects).toEqual([]);

    await tree.propose('And code', change);
    expect((await world.author.review(id)).projects).toEqual({ [project]: ['main'] });
    expect((await world.visitor.get(`reviews?project=${project}:main`)).totalCount).toBe(1);

    await setPaths(`//${depot}/main/other/...`);
    expect((await world.author.post(`reviews/${id}/refreshProjects`)).projects).toEqual([]);
  });

  it('gets the strictest of its default reviewers, and keeps the retained ones', async () => {
    const { tree } = await world.newProject(
      { defaults: { reviewers: { reviewer: { required: true }, lead: [] } } },
      {
        defaults: { reviewers: { reviewer: [], 'swarm-group-qa': { required: '1' } } },
        retainDefaultReviewers: true,
      },
    );
    const id = await tree.propose('Work', change);
    expect((await world.author.review(id)).participantsData).toMatchObject({
      reviewer: { required: true, minimumRequired: '0' },
      'swarm-group-qa': { required: '1', minimumRequired: '1' },
      lead: [],
    });

    const { reviews, retained } = await world.author.call('PUT', `reviews/${id}/participants`, {});
    expect(retained.sort()).toEqual(['reviewer', 'swarm-group-qa']);
    expect(reviews[0].participants.sort()).toEqual(['author', 'reviewer', 'swarm-group-qa']);
  });

  it('is approved only by a moderator, with enough votes, and then committed by its author', async () => {
    const { tree } = await world.newProject({}, { moderators: ['lead'], minimumUpVotes: 2 });
    const id = await tree.propose('Work', change);
    expect(await movesOf(world.author, id)).toEqual(['needsRevision', 'archived']);
    expect(await movesOf(world.reviewer, id)).toEqual([]);
    expect((await world.lead.move(id, 'approved')).text).toContain('it needs another up vote');
    expect((await world.author.review(id)).blockers).toMatchObject([
      { kind: 'upVotes', missing: 2 },
      { kind: 'moderator', moderators: ['lead'] },
    ]);

    await world.reviewer.vote(id);
    expect((await world.lead.move(id, 'approved')).status).toBe(200);
    expect((await world.author.review(id)).blockers).toEqual([]);
    expect((await world.author.move(id, 'approved:commit')).status).toBe(200);
  });
});
