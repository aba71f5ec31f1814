import type { Deployment } from '../../../../models/contracts/automation/test-runs.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { requestFrom } from '../../../../models/rules/automation/call-templates.ts';
import { projectsIn } from '../../../../models/rules/people/projects.ts';
import { digest, newSecret } from '../../../access/secrets.ts';
import { publicUrl } from '../../../core/address.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, Forbidden } from '../../../core/errors.ts';
import type { Claim } from '../../../core/fair-turns.ts';
import { callOut, checkDelivered, destinationOf } from '../../../outbound/index.ts';
import { enqueue, type TaskHandler } from '../../../queue/tasks.ts';
import { openDeploy } from '../../people/index.ts';
import { findReview, loadReview, saveReview, transactOnReview } from '../../reviews/index.ts';
import { templateFrom } from '../workflows/index.ts';
import { versionArguments } from './arguments.ts';
import { checkMayBeCalled } from './audience.ts';
import { asRunner } from './report.ts';

interface Callback {
  review: number;
  token: string;
}

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'deploy.call': Callback & { project: string };
  }
}

/** Queues a call about the new head version for each of the review's projects that deploys. */
export async function startDeploy(tx: Transaction, { id, projects }: Review): Promise<void> {
  const deploying = projectsIn(tx.actor.directory, projects).filter(({ deploy }) => deploy.enabled);
  if (deploying.length === 0) return;
  const deployment: Deployment[] = [];
  for (const { id: project } of deploying) {
    // Each project gets its own token, so that none can report for another.
    const token = newSecret();
    await enqueue(tx, 'deploy.call', { review: id, project, token }, { actor: null });
    deployment.push({
      project,
      status: 'deploying',
      details: {},
      startTime: now(),
      digest: digest(token),
    });
  }
  const review = await loadReview(tx, id);
  await saveReview(tx, review, { ...review, deployment }, { kind: 'deployed' });
}

/** Undefined if the token is wrong, or is that of an older version. */
function deploymentFor(review: Review | null, { token }: Callback): Deployment | undefined {
  return review?.deployment?.find((one) => one.digest === digest(token));
}

type Result = Pick<Deployment, 'status' | 'details'>;

export async function reportDeploy(
  ctx: Context,
  callback: Callback,
  result: Result,
): Promise<void> {
  const runner = asRunner(ctx);
  const refusal = new Forbidden('That token is wrong, or is for an older version.');
  if (!deploymentFor(await findReview(runner, callback.review), callback)) throw refusal;
  await transactOnReview(runner, callback.review, async (tx, review) => {
    const own = deploymentFor(review, callback);
    if (!own) throw refusal;
    const deployment = (review.deployment ?? []).map((one) =>
      one === own ? { ...one, ...result } : one,
    );
    await saveReview(tx, review, { ...review, deployment }, { kind: 'deployed' });
  });
}

export const callDeployer: TaskHandler<'deploy.call'> = {
  turns: {
    kind: 'calls',
    async claim(ctx, call): Promise<Omit<Claim, 'user'>> {
      const project = ctx.actor.directory.projects.get(call.project);
      return project ? { destination: destinationOf(openDeploy(ctx, project, 'call').url) } : {};
    },
  },

  async run(ctx, call, stopping): Promise<void> {
    const review = await findReview(ctx, call.review);
    const project = ctx.actor.directory.projects.get(call.project);
    if (!review || !deploymentFor(review, call)) return;
    if (!project?.deploy.enabled) throw new Conflict('The project no longer deploys.');
    const root = `${publicUrl(ctx.app.settings)}/reviews/${review.id}/deploy`;
    const scope = review.projects.filter(({ id }) => id === call.project);
    checkMayBeCalled(ctx, review, scope);
    const values = {
      ...versionArguments(ctx, review, { version: review.versions.length, scope }),
      success: `${root}/success/${call.token}`,
      fail: `${root}/fail/${call.token}`,
    };
    const request = requestFrom(templateFrom(openDeploy(ctx, project, 'call')), values);
    const { isTrusted = false } = project.deploy;
    checkDelivered(
      await callOut(ctx.app, request, { isTrusted, stopping, takesRedirectAsDone: true }),
    );
  },

  async giveUp(ctx, call, reason): Promise<void> {
    if (deploymentFor(await findReview(ctx, call.review), call)?.status !== 'deploying') return;
    await reportDeploy(ctx, call, { status: `failed:${reason}`, details: {} });
  },
};
