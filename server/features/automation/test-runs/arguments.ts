import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Arguments } from '../../../../models/rules/automation/call-templates.ts';
import { fullStateOf } from '../../../../models/rules/automation/workflows.ts';
import { placesIn, projectsIn } from '../../../../models/rules/people/projects.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { editorsSee } from './audience.ts';

function placeArguments({ actor, app }: Context, scope: readonly Affected[]): Arguments {
  const projects = projectsIn(actor.directory, scope);
  const places = placesIn(actor.directory, scope);
  const separator = app.settings.test_definitions.project_and_branch_separator;
  const ids = projects.map(({ id }) => id).join();
  const names = projects.map(({ name }) => name).join();
  return {
    project: ids,
    projects: ids,
    projectName: names,
    projectNames: names,
    branch: places.map(({ branch }) => branch.id).join(),
    branchName: places.map(({ branch }) => branch.name).join(),
    branches: places.map(({ project, branch }) => project.id + separator + branch.id).join(),
  };
}

/** The arguments that describe a version to a test runner or a deployment. */
export function versionArguments(
  ctx: Context,
  review: Review,
  { version, scope }: Pick<TestRun, 'version' | 'scope'>,
): Arguments {
  const isTold = projectsIn(ctx.actor.directory, scope).every((one) =>
    editorsSee(ctx, review, one),
  );
  const { change = 0, commit = '', pending } = review.versions[version - 1] ?? {};
  return {
    ...placeArguments(ctx, scope),
    change,
    status: pending ? 'shelved' : 'committed',
    review: review.id,
    version,
    reviewStatus: fullStateOf(review),
    description: isTold ? review.description : '',
    cloneUrl: `${publicUrl(ctx.app.settings)}/git/${encodeURIComponent(review.depot)}.git`,
    ref: `refs/reviews/${review.id}/${version}`,
    commit,
  };
}

export function runArguments(
  { app }: Context,
  { id, title }: Pick<TestRun, 'id' | 'title'>,
  token: string,
  kind: 'testruns' | 'trials' = 'testruns',
): Arguments {
  const root = `${publicUrl(app.settings)}/api/v10/${kind}/${id}`;
  return {
    test: title,
    testRunId: id,
    update: `${root}/${token}`,
    pass: `${root}/pass/${token}`,
    fail: `${root}/fail/${token}`,
    findings: `${root}/findings/${token}`,
  };
}

/** Arguments for a trial call. No review or run has the id 0, so its callbacks change nothing. */
export function sampleArguments(ctx: Context): Arguments {
  return {
    ...runArguments(ctx, { id: 0, title: 'sample' }, 'sample'),
    change: 0,
    review: 0,
    version: 1,
    status: 'shelved',
    reviewStatus: 'needsReview',
    project: 'sample',
    projects: 'sample',
    projectName: 'Sample',
    projectNames: 'Sample',
    branch: 'main',
    branchName: 'Main',
    branches: 'sample:main',
    description: 'A "sample" with <marks> & a\nsecond line',
    cloneUrl: `${publicUrl(ctx.app.settings)}/git/sample.git`,
    ref: 'refs/reviews/0/1',
    commit: '0'.repeat(40),
  };
}
