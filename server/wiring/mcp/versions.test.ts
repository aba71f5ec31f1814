import { expect, it } from 'vitest';
import { addAgent, connectMcp, withToken } from '../../testing/agent.ts';
import { sharedServer } from '../../testing/test-server.ts';
import { numbered } from '../../testing/work-tree.ts';

const world = sharedServer();

it("puts an agent's lines on the version that it read, or asks which that is", async () => {
  const { use, attempt } = await connectMcp(await addAgent(world.admin, 'bot'));
  const other = await connectMcp(await withToken(world.admin, 'bot'));
  const { tree } = await world.newDepot({ 'a.txt': numbered(20) });
  const first = numbered(20).replace('line 12', 'twelve');
  const review = await tree.propose('Spell', { 'a.txt': first, 'b.txt': 'b\n' });
  const at = { review, path: 'a.txt', line: 12 };
  const comment = { ...at, body: 'Hm' };
  const refusal = async (input) => (await attempt('add_comment', input)).text;

  await use('get_diff', { review });
  await tree.amend('Spell', { 'a.txt': `new\nnew\n${first}` });
  await tree.push(`refs/reviews/${review}`);
  await use('get_review', { review });
  await use('get_diff', { review, path: 'b.txt' });
  const { comment: thread, version } = await use('suggest_change', { ...at, replacement: '12' });
  expect(version).toBe(1);

  expect((await other.attempt('add_comment', comment)).text).toContain('Give the `version`');
  expect(await other.use('add_comment', { ...comment, path: 'b.txt', line: 1 })).toMatchObject({
    version: 2,
  });

  expect(await use('get_thread', { thread })).toMatchObject({ line: 14 });
  expect(await refusal(comment)).toContain('differs between the versions');
  expect(
    await refusal({ review, body: 'Hm', reply_to: thread, start_line: 13, line: 14 }),
  ).toContain('differs');
  expect(await use('add_comment', { ...comment, version: 1 })).toMatchObject({ version: 1 });
  await use('read_file', { review, path: 'a.txt' });
  expect(await use('add_comment', comment)).toMatchObject({ version: 2 });

  // The branch gains a last line, and the next version is rebased onto that and edited.
  await tree.git('checkout', '-q', '--detach', 'origin/main');
  await tree.commit('Theirs', { 'a.txt': `${numbered(20)}theirs\n` });
  await tree.push('refs/heads/main');
  await tree.commit('Spell', { 'a.txt': `NEW\nnew\n${first}theirs\n`, 'b.txt': 'b\n' });
  await tree.push(`refs/reviews/${review}`);
  expect((await use('get_diff', { review, since: 2 })).files).toMatchObject([
    {
      rebase_edits_left_out: 1,
      patch: { untrusted: '@@ -1,4 +1,4 @@\n-new\n+NEW\n new\n line 1\n line 2' },
    },
  ]);
  expect(await refusal({ review, body: 'Hm', path: 'a.txt', removed_line: 1 })).toContain(
    'without `since`',
  );
});
