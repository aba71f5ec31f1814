import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

async function add(name, more = { users: ['author'] }) {
  return (await world.admin.post('groups', { name, ...more })).groups[0];
}

describe('a group', () => {
  it('has the members of its subgroups, at any depth, but not its owners', async () => {
    await add('Low', { users: ['Reviewer'] });
    await add('Middle', { subgroups: ['low'] });
    await add('Top', { owners: ['author'], users: ['swarm-group-middle'] });
    expect((await world.reviewer.get('groups/top')).groups).toMatchObject([
      { memberCount: 1, isMember: true, canEdit: false, subgroups: ['middle'] },
    ]);
    expect((await world.author.get('groups/top')).groups).toMatchObject([
      { isMember: false, isInGroup: true, canEdit: true },
    ]);
    expect((await world.author.get('users?group=top')).users).toMatchObject([{ id: 'reviewer' }]);
  });

  it('takes a name in any script, once in any letter case', async () => {
    expect((await add('Équipe 日本語')).id).toBe('équipe-日本語');
    const twin = { name: 'ÉQUIPE 日本語'.normalize('NFD'), users: ['author'] };
    expect(await world.admin.refusal('POST', 'groups', twin)).toEqual({
      name: 'That name is taken.',
    });
  });

  it.each([
    [{ name: '!?' }, 'name'],
    [{ users: [] }, 'users'],
    [{ users: ['nobody'] }, 'users'],
    [{ subgroups: ['nothing'] }, 'subgroups'],
    [{ useMailingList: true, emailAddress: 'not an address' }, 'emailAddress'],
  ])('with %j is refused under the field', async (flaw, field) => {
    const group = { name: 'Flawed', users: ['author'], ...flaw };
    expect(Object.keys(await world.admin.refusal('POST', 'groups', group))).toEqual([field]);
  });

  it('cannot come to hold itself, even through two saves at once', async () => {
    await Promise.all([add('Hen'), add('Egg')]);
    const replies = await Promise.all([
      world.admin.send('PATCH', 'groups/hen', { subgroups: ['egg'] }),
      world.admin.send('PATCH', 'groups/egg', { subgroups: ['hen'] }),
    ]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 400]);
    expect(await world.admin.refusal('PATCH', 'groups/hen', { subgroups: ['hen'] })).toEqual({
      subgroups: 'A group cannot be in itself.',
    });
  });

  it('refuses a save from a form that another save has overtaken', async () => {
    const { id, revision } = await add('Busy');
    await world.admin.call('PATCH', `groups/${id}`, { description: 'First', revision });
    const late = { description: 'Second', revision };
    expect(await world.admin.refusal('PATCH', `groups/${id}`, late)).toMatch(/^409 Someone else/);
  });

  it('is deleted only once nothing uses it', async () => {
    await add('Used');
    const { project, depot } = await world.newProject({ subgroups: ['used'] });
    expect(await world.admin.refusal('DELETE', 'groups/used')).toContain(
      `the project Team ${depot}`,
    );
    await world.admin.call('PATCH', `projects/${project}`, { subgroups: [] });
    await world.admin.call('DELETE', 'groups/used');
    expect((await world.admin.send('GET', 'groups/used')).status).toBe(404);
  });

  it('leaves the reviews that asked it when it is deleted', async () => {
    await add('Asked');
    const { id } = await world.newReview();
    await world.author.comment(id, '@@asked');
    expect((await world.author.review(id)).participants).toContain('swarm-group-asked');
    await world.admin.call('DELETE', 'groups/asked');
    expect((await world.author.review(id)).participants).toEqual(['author']);
  });

  it('is listed in pages, and found by its words', async () => {
    for (const name of ['Page a', 'Page b', 'Page c']) await add(name);
    const first = await world.visitor.get('groups?keywords=PAGE&max=2');
    const rest = await world.visitor.get(`groups?keywords=PAGE&after=${first.lastSeen}`);
    const ids = [first, rest].map(({ groups }) => groups.map(({ id }) => id));
    expect(ids).toEqual([['page-a', 'page-b'], ['page-c']]);
  });
});
