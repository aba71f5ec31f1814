import { randomUUID } from 'node:crypto';
import { createDefinition, postFindings, recordRun } from '../../features/automation/index.ts';
import { createWebhook } from '../../features/feeds/index.ts';
import type { DemoUsers } from './accounts.ts';
import { HUMIDITY_JUNIT, seedReport } from './reports.ts';

/** Results as a CI server would report them. Nothing is called: no workflow has the test. */
export async function seedAutomation({ maintainer }: DemoUsers, review: number): Promise<void> {
  const ctx = await maintainer.context();
  await createDefinition(ctx, {
    name: 'Demo tests',
    description: 'Shows how a CI server is called.',
    url: 'https://ci.example.com/hive/build?change={change}&update={update}',
    shared: true,
  });
  await createWebhook(ctx, {
    name: 'Demo chat',
    url: 'https://chat.example.com/hooks/hive',
    events: ['comment.added'],
    paused: true,
  });

  await seedReport(maintainer, review, 'fail', HUMIDITY_JUNIT);
  const token = randomUUID();
  const lint = await recordRun(ctx, review, { test: 'Demo lint', status: 'fail', uuid: token });
  await postFindings(ctx, { run: lint.id, token }, async () => ({
    format: 'findings',
    findings: [
      {
        file: 'src/readings.ts',
        line: 17,
        severity: 'error',
        message: 'The older scales send no humidity, and this makes NaN of that.',
        suggestion: '    humidity: damp ? Number(damp) : undefined,',
      },
    ],
  }));
}
