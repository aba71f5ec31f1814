import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { addAgent } from './testing/agent.ts';
import { sharedServer } from './testing/test-server.ts';

const world = sharedServer();

/** Runs the example of a page that imports a library, as it is printed. Returns its output so far. */
async function runExample(page, env) {
  const [, code] = /```js\n(import .*?)```/s.exec(readFileSync(`docs/${page}.md`, 'utf8'));
  const [{ token }] = (await world.reviewer.post('tokens', { name: page })).tokens;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', code], {
    env: { WAGGLE_SERVER: world.url, WAGGLE_USER: 'reviewer', WAGGLE_TOKEN: token, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => child.kill());
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  return () => output;
}

describe("the manual's example", () => {
  it('for sockets prints comments live', async () => {
    const { id } = await world.newReview();
    const output = await runExample('api', { REVIEW: id });
    await expect.poll(output).toBe('0 comments so far\n');
    await world.author.comment(id, 'Have a look');
    await expect.poll(output).toContain('author: Have a look\n');
  });

  it('for agents answers an assigned thread', async () => {
    const { id } = await world.newReview();
    const { secret } = await addAgent(world.admin, 'helper');
    const thread = await world.author.comment(id, 'Fix this');
    await world.author.call('PUT', `comments/${thread.id}/assignee`, { agent: 'helper' });
    await runExample('agents', { WAGGLE_USER: 'helper', WAGGLE_TOKEN: secret });
    await expect
      .poll(async () => (await world.author.get(`reviews/${id}/comments`)).comments.at(-1))
      .toMatchObject({ user: 'helper', body: 'On it.' });
  });

  it('for Yjs types into a shared edit', async () => {
    const { depot, tree } = await world.newDepot();
    const path = `//${depot}/main/README.md`;
    const [{ id }] = (await world.author.post('edits', { path })).edits;
    await runExample('api-repositories', { FILE: path });
    await expect
      .poll(async () => (await world.author.get(`edits/${id}`)).edits[0].authors)
      .toContain('reviewer');
    await world.author.post(`edits/${id}/save`, { action: 'submit', description: 'Name it' });
    await tree.git('pull');
    expect(await tree.git('show', 'HEAD:README.md')).toBe('# Shop\nHello');
  });
});
