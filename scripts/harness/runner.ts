import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Lifetime } from '../../server/core/lifetime.ts';
import type { Account } from './waggle.ts';

/** What a runner is sent for each run. */
export interface Job {
  review: string;
  cloneUrl: string;
  ref: string;
  commit: string;
  /** Where to report, as a path under the API. */
  update: string;
}

const ARGUMENTS = ['review', 'cloneUrl', 'ref', 'commit', 'update'];

/** Starts a runner, and has the commits into a depot's `main` wait for it. */
export async function addQueueTest(
  lifetime: Lifetime,
  admin: Account,
  { depot, members }: { depot: string; members: string[] },
  start: (job: Job) => void,
): Promise<void> {
  const server = createServer(async (request, response) => {
    // A server that is killed mid-call calls again.
    const job = (await json(request).catch(() => null)) as Job | null;
    response.end();
    if (job) start({ ...job, update: job.update.replace(/^.*\/api\/v\d+\//, '') });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  lifetime.onEnd(() => server.close().closeAllConnections());

  const name = `Tests of ${depot}`;
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const body = JSON.stringify(Object.fromEntries(ARGUMENTS.map((one) => [one, `{${one}}`])));
  const { testdefinitions } = await admin.call<{ testdefinitions: [{ id: number }] }>(
    'POST',
    'testdefinitions',
    { name, url, body, encoding: 'json' },
  );
  const tests = [{ id: testdefinitions[0].id, event: 'onSubmit', blocks: 'approved' }];
  const { workflows } = await admin.call<{ workflows: [{ id: number }] }>('POST', 'workflows', {
    name,
    tests,
  });
  const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
  await admin.call('POST', 'projects', { name, members, workflow: workflows[0].id, branches });
}
