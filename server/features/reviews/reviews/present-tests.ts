import type {
  DeploymentView,
  TestRun,
  TestRunView,
} from '../../../../models/contracts/automation/test-runs.ts';
import type { Review, ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import {
  isHiddenRun,
  overallStatus,
  PRIVATE_TITLE,
  titleOf,
} from '../../../../models/rules/automation/test-runs.ts';
import { knowsProject } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';

/**
 * Whether a run is only for private projects that the actor is not in. They then see only its
 * status.
 */
export function isPrivateRun({ actor }: Context, run: Pick<TestRun, 'scope'>): boolean {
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
    ...(run.isRetry && status === 'pass' && { flaky: true }),
  };
}

/** An outsider sees only the status of a private project's deployment. */
export function presentDeployments({ actor }: Context, { deployment }: Review): DeploymentView[] {
  return (deployment ?? []).map(({ project: id, status, details }) => {
    const project = actor.directory.projects.get(id);
    if (project?.private && !knowsProject(actor, id)) {
      return { project: null, status: status.startsWith('fail') ? 'fail' : status, details: {} };
    }
    return { project: project?.name ?? null, status, details };
  });
}

type Results = Pick<ReviewSummary, 'testStatus' | 'testDetails' | 'deployStatus' | 'deployDetails'>;

export function presentResults(ctx: Context, review: Review): Results {
  const runs = review.testRuns.map((run) => presentRun(ctx, run));
  const url = (runs.find((run) => run.url && run.status === 'fail') ?? runs.find((run) => run.url))
    ?.url;
  const details = {
    ...(url && { url }),
    startTimes: runs.flatMap(({ startTime }) => startTime ?? []),
    endTimes: runs.flatMap(({ completedTime }) => completedTime ?? []),
  };
  const deployments = presentDeployments(ctx, review);
  const deployment =
    deployments.find(({ status }) => status.startsWith('fail')) ??
    deployments.find(({ status }) => status === 'deploying') ??
    deployments[0];
  const hasDetails = deployment && Object.keys(deployment.details).length > 0;
  return {
    testStatus: overallStatus(runs),
    testDetails: runs.length > 0 ? details : [],
    deployStatus: deployment?.status ?? null,
    deployDetails: hasDetails ? deployment.details : [],
  };
}
