import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();

describe('suggested reviewers', () => {
  it('are the owners and last writers who are free to review', async () => {
    const { admin, author } = world;
    for (const id of ['owner', 'mailed', 'writer']) await admin.addUser(id);
    await admin.post('groups', { name: 'Docs', users: ['writer'] });
    const { depot, tree } = await world.newDepot({
      '.github/CODEOWNERS':
        '\uFEFF*.c @Owner @author @gone MAILED@example.com\r\nmy\\ docs/ @acme/docs # hi\r\n',
      CODEOWNERS: '* @writer',
    });
    const other = await world.reviewer.clone(depot);
    await other.commit('Write it', { 'a.c': numbered(9) });
    await other.push('refs/heads/main');
    await tree.git('pull');
    const id = await tree.propose('Rework it', {
      'a.c': numbered(9).replace('line 2\nline 3', 'new'),
      'b.c': 'b\n',
      'my docs/a.md': 'a\n',
      'docs/CODEOWNERS': '* @writer',
    });
    const path = `reviews/${id}/suggested-reviewers`;
    const suggested = async () => (await author.get(path)).reviewers;
    expect(await suggested()).toEqual([
      { id: 'mailed', files: 2, lines: 0 },
      { id: 'owner', files: 2, lines: 0 },
      { id: 'swarm-group-docs', files: 1, lines: 0 },
      { id: 'reviewer', files: 0, lines: 2 },
    ]);
    expect((await world.visitor.send('GET', path)).status).toBe(401);

    await admin.call('PATCH', 'users/mailed', { away: { until: null } });
    await author.post(`reviews/${id}/participants`, { participants: ['owner'] });
    expect((await suggested()).map((one) => one.id)).toEqual(['swarm-group-docs', 'reviewer']);

    await admin.call('PUT', `depots/${depot}/access`, { readers: ['author'], writers: ['author'] });
    expect(await suggested()).toEqual([]);
  });
});

describe('a group that assigns in turn', () => {
  it('adds its next member who is free, and nobody again who has left', async () => {
    const { admin, author } = world;
    const [first] = await Promise.all(['a1', 'a2', 'a3'].map((id) => admin.addUser(id)));
    await admin.call('PATCH', 'users/a2', { away: { until: null, note: '' } });
    const users = ['a1', 'a2', 'a3', 'author'];
    await admin.post('groups', { name: 'rota', users, assignsInTurn: true });
    const { tree } = await world.newDepot();

    async function assigned(name: string) {
      await tree.git('checkout', '-q', '--detach', 'origin/main');
      await tree.commit(name, { [name]: 'x\n' });
      const { review: id } = await tree.push('refs/for/main', '-o', 'reviewer=swarm-group-rota');
      const turns = async () => (await author.review(id)).turns.map(({ user }) => user);
      await expect.poll(turns).toHaveLength(1);
      return { id, user: (await turns())[0] };
    }
    const reviews = [await assigned('x'), await assigned('y'), await assigned('z')];
    expect(reviews.map(({ user }) => user)).toEqual(['a1', 'a3', 'a1']);

    await first.call('DELETE', `reviews/${reviews[0].id}/leave`);
    expect((await assigned('w')).user).toBe('a3');
    expect((await author.review(reviews[0].id)).participants).toEqual([
      'author',
      'swarm-group-rota',
    ]);
  });
});
