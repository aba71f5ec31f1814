import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { storeLarge } from '../../../testing/large-files.ts';
import { PASSWORD } from '../../../testing/person.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { startListener } from '../../../testing/services/listener.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });

const manual = readFileSync('docs/runners.md', 'utf8');
const [, postBody, recipe] = /## A runner.*?```text\s+(\S+).*?```sh\n(.*?)```/s.exec(manual);

/** The server, behind a proxy that hangs up on the first request for each of these paths. */
async function unsteady(...paths: string[]) {
  const proxy = createServer((request, response) => {
    const at = paths.findIndex((path) => request.url.includes(path));
    if (at >= 0) return paths.splice(at, 1) && response.destroy();
    const { method, headers } = request;
    const pass = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    return request.pipe(forward(world.url + request.url, { method, headers }, pass));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${proxy.address().port}`;
}

it("the manual's runner gets LFS files, outlasts a restart, and says why it failed", async () => {
  const runner = await startListener();
  onTestFinished(runner.close);
  const tests = { enabled: true, url: runner.url, postBody, postFormat: 'url' };
  const { depot, tree } = await world.newProject({ tests });
  await world.admin.call('PUT', `depots/${depot}/access`, {
    readers: ['reviewer'],
    writers: ['author'],
  });
  const id = await tree.propose('Art', {
    '.gitattributes': '*.bin filter=lfs -text\n',
    '.lfsconfig': `[lfs]\nurl = ${runner.url}\n`,
    'art.bin': await storeLarge(world.author, depot, 'the real thing'),
    'check.sh': 'grep -q "real thing" art.bin && exit 7',
  });
  await expect.poll(() => runner.calls.length).toBe(1);

  const url = await unsteady('/info/refs', '/fail/');
  const job = [...new URLSearchParams(runner.calls[0].body)].map(([name, value]) => [
    name,
    value.replace(world.url, url),
  ]);
  const HOME = scratchFolder();
  writeFileSync(
    join(HOME, '.gitconfig'),
    '[filter "lfs"]\nprocess = git-lfs filter-process\nrequired = true\n',
  );
  const env = { PATH: process.env.PATH, HOME, WAGGLE_USER: 'reviewer', WAGGLE_TOKEN: PASSWORD };
  await promisify(execFile)('sh', ['-c', recipe], {
    cwd: scratchFolder(),
    env: { ...env, ...Object.fromEntries(job) },
  });

  expect((await world.author.review(id)).testRuns).toMatchObject([
    { status: 'fail', messages: ['check.sh exited with 7.'] },
  ]);
  expect(runner.calls).toHaveLength(1);
});
