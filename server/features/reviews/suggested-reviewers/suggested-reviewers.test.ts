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
