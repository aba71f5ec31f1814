import { randomUUID } from 'node:crypto';
import { postFindings, readPosted, recordRun } from '../../features/automation/index.ts';
import type { DemoUsers } from './accounts.ts';

export const HUMIDITY_JUNIT = `<testsuite name="test/readings.test.ts">
  <testcase classname="test/readings.test.ts" name="reads a newer scale"/>
  <testcase classname="test/readings.test.ts" name="reads an older scale">
    <failure message="expected NaN to be undefined">AssertionError: expected NaN to be undefined
 ❯ test/readings.test.ts:14:42</failure>
  </testcase>
</testsuite>`;

export const SWARM_LCOV = `SF:/builds/hive/src/swarms.ts
DA:5,1
DA:8,1
DA:11,2
DA:12,2
DA:14,1
DA:15,1
DA:16,0
end_of_record
SF:/builds/hive/src/alerts.ts
DA:23,0
DA:24,0
DA:25,0
DA:26,0
end_of_record`;

/** A run of the demo's tests, with a report as a runner would post it. */
export async function seedReport(
  user: DemoUsers['maintainer'],
  review: number,
  status: 'pass' | 'fail',
  report: string,
): Promise<void> {
  const ctx = await user.context();
  const token = randomUUID();
  const run = await recordRun(ctx, review, { test: 'Demo tests', status, uuid: token });
  await postFindings(ctx, { run: run.id, token }, (runner, tested) =>
    readPosted(runner, tested, { bytes: Buffer.from(report) }),
  );
}
