import type { TestRun, TestRunView } from '../../../models/contracts/automation/test-runs.ts';
import type { Review, ReviewSummary } from '../../../models/contracts/reviews/reviews.ts';
import {
  isHiddenRun,
  overallStatus,
  PRIVATE_TITLE,
  titleOf,
} from '../../../models/rules/automation/test-runs.ts';
import { knowsProject } from '../../access/visibility.ts';
import type { Context } from '../../core/context.ts';

/** Of a run for private projects alone, an outsider learns how it stands and nothing else. */
export function isPrivateRun({ actor }: Context, run: TestRun): boolean {
  return isHiddenRun(run, actor.directory, ({ id }) => knowsProject(actor, id));
}

export function presentRun(ctx: Context, run: TestRun): TestRunView {
  const { id, review, version, test, status, startTime, completedTime, messages, url } = run;
  const facts = { id, change: review, version, status, startTime, completedTime };
  if (isPrivateRun(ctx, run)) {
    return { ...facts, test: '', title: PRIVATE_TITLE, messages: [], url: null, findings: 0 };
  }
  return {
    ...facts,
    test,
    title: titleOf(run, ctx.actor.directory),
    messages,
    url,
    findings: run.findings,
  };
}

type Results = Pick<ReviewSummary, 'testStatus' | 'testDetails' | 'deployStatus' | 'deployDetails'>;

export function presentResults(ctx: Context, { testRuns, deployment }: Review): Results {
  const runs = testRuns.map((run) => presentRun(ctx, run));
  const url = (runs.find((run) => run.url && run.status === 'fail') ?? runs.find((run) => run.url))
    ?.url;
  const details = {
    ...(url && { url }),
    startTimes: runs.flatMap(({ startTime }) => startTime ?? []),
    endTimes: runs.flatMap(({ completedTime }) => completedTime ?? []),
  };
  const hasDetails = deployment && Object.keys(deployment.details).length > 0;
  return {
    testStatus: overallStatus(runs),
    testDetails: runs.length > 0 ? details : [],
    deployStatus: deployment?.status ?? null,
    deployDetails: hasDetails ? deployment.details : [],
  };
}
