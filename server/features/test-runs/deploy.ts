import type { Deployment } from '../../../models/contracts/automation/test-runs.ts';
import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import { requestFrom } from '../../../models/rules/automation/call-templates.ts';
import { projectsIn } from '../../../models/rules/teams/projects.ts';
import { digest, newSecret } from '../../access/secrets.ts';
import { publicUrl } from '../../core/address.ts';
import type { Context, Transaction } from '../../core/context.ts';
import { Forbidden } from '../../core/errors.ts';
import { enqueue, type TaskHandler } from '../../queue/tasks.ts';
import { callOut, checkDelivered } from '../outbound/index.ts';
import { findReview, loadReview, saveReview, transactOnReview } from '../reviews/index.ts';
import { templateFrom } from '../workflows/index.ts';
import { versionArguments } from './arguments.ts';
import { asRunner } from './report.ts';

interface Callback {
  review: number;
  token: string;
}

declare module '../../../models/db/records.ts' {
  interface TaskPayloads {
    'deploy.call': Callback & { project: string };
  }
}

/** Has each of a review's projects that deploys called about its new head version. */
export async function startDeploy(tx: Transaction, { id, projects }: Review): Promise<void> {
  const deploying = projectsIn(tx.actor.directory, projects).filter(({ deploy }) => deploy.enabled);
  if (deploying.length === 0) return;
  const token = newSecret();
  for (const project of deploying) {
    await enqueue(tx, 'deploy.call', { review: id, project: project.id, token }, { actor: null });
  }
  const review = await loadReview(tx, id);
  const deployment = { status: 'deploying', details: {}, digest: digest(token) };
  await saveReview(tx, review, { ...review, deployment }, { kind: 'deployed' });
}

/** Null if the token is wrong, or is that of an older version. */
async function reviewAwaiting(
  ctx: Context,
  { review: id, token }: Callback,
): Promise<Review | null> {
  const review = await findReview(ctx, id);
  return review?.deployment?.digest === digest(token) ? review : null;
}

type Result = Omit<Deployment, 'digest'>;

export async function reportDeploy(
  ctx: Context,
  callback: Callback,
  result: Result,
): Promise<void> {
  const runner = asRunner(ctx);
  const refusal = new Forbidden('That token is wrong, or is for an older version.');
  if (!(await reviewAwaiting(runner, callback))) throw refusal;
  await transactOnReview(runner, callback.review, async (tx, review) => {
    if (review.deployment?.digest !== digest(callback.token)) throw refusal;
    const deployment = { ...review.deployment, ...result };
    await saveReview(tx, review, { ...review, deployment }, { kind: 'deployed' });
  });
}

export const callDeployer: TaskHandler<'deploy.call'> = {
  lane: 'calls',

  async run(ctx, call, stopping): Promise<void> {
    const review = await reviewAwaiting(ctx, call);
    const deploy = ctx.actor.directory.projects.get(call.project)?.deploy;
    if (!review || !deploy?.enabled) return;
    const root = `${publicUrl(ctx.app.settings)}/reviews/${review.id}/deploy`;
    const scope = review.projects.filter(({ id }) => id === call.project);
    const values = {
      ...versionArguments(ctx, review, { version: review.versions.length, scope }),
      success: `${root}/success/${call.token}`,
      fail: `${root}/fail/${call.token}`,
    };
    const request = requestFrom(templateFrom({ url: deploy.url }), values);
    checkDelivered(await callOut(ctx.app, request, { stopping }));
  },

  async giveUp(ctx, call, reason): Promise<void> {
    if ((await reviewAwaiting(ctx, call))?.deployment?.status !== 'deploying') return;
    await reportDeploy(ctx, call, { status: `failed:${reason}`, details: {} });
  },
};
