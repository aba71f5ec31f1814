import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

async function actionsIn(stream, more = '') {
  const { activity } = await world.admin.get(`activity?stream=${stream}${more}`);
  return activity.map(({ user, action }) => `${user} ${action}`);
}

describe('a stream', () => {
  it('holds what its project, group, user or reader is concerned with', async () => {
    const [fan, watcher] = await Promise.all(
      ['fan', 'watcher'].map((id) => world.admin.addUser(id)),
    );
    await world.admin.post('groups', { name: 'QA', users: ['reviewer'] });
    const { project, tree } = await world.newProject();
    await fan.post('followers/user/reviewer');
    await watcher.post(`followers/project/${project}`);

    const id = await tree.propose('Work', { 'file.txt': 'changed\n' });
    await world.reviewer.vote(id);
    await world.author.move(id, 'approved:commit');

    const [committed, voted] = ['author committed', 'reviewer voted up'];
    expect(await actionsIn(`project-${project}`)).toEqual([
      committed,
      voted,
      'author requested',
      'admin created',
    ]);
    expect(await actionsIn(`project-${project}`, '&type=change')).toEqual([committed]);
    for (const stream of ['group-qa', 'user-reviewer', 'personal-fan']) {
      expect(await actionsIn(stream)).toEqual([voted]);
    }
    expect(await actionsIn('personal-watcher')).toEqual([committed]);

    await fan.post('users/fan/unfollowall');
    await world.reviewer.comment(id, 'Unheard');
    expect(await actionsIn('personal-fan')).toEqual([voted]);
  });

  it('is a feed in which text stays text', async () => {
    const { id } = await world.newReview();
    await world.reviewer.comment(id, '<b>]]> & \u001B[0m');
    const { text, headers } = await world.visitor.send(
      'GET',
      `/activity/streams/rss?stream=review-${id}`,
    );
    expect(headers.get('content-type')).toContain('application/rss+xml');
    expect(text).toContain('<![CDATA[&lt;b&gt;]]&gt; &amp; \uFFFD[0m]]>');
    expect(text.match(/<item>/g)).toHaveLength(2);
  });
});
