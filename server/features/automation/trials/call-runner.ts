import { requestFrom } from '../../../../models/rules/automation/call-templates.ts';
import { trialName } from '../../../../models/rules/automation/trials.ts';
import type { Claim } from '../../../core/fair-turns.ts';
import { callOut, checkDelivered, destinationOf } from '../../../outbound/index.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import { loadReview } from '../../reviews/index.ts';
import {
  type Callback,
  checkMayRun,
  runArguments,
  templateFor,
  versionArguments,
} from '../test-runs/index.ts';
import { findTrialRun, reportTrialRun } from './report.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'trial.call': Callback;
  }
}

/** A runner may record its result by these, and that must never reach the review. None has id 0. */
const OF_NO_REVIEW = { review: 0, version: 0, change: 0 };

export const callTrialRunner: TaskHandler<'trial.call'> = {
  turns: {
    kind: 'calls',
    async claim(ctx, call): Promise<Omit<Claim, 'user'>> {
      const run = await findTrialRun(ctx, call);
      return run ? { destination: destinationOf(templateFor(ctx, run).url) } : {};
    },
  },

  async run(ctx, call, stopping): Promise<void> {
    const run = await findTrialRun(ctx, call);
    if (run?.status !== 'running') return;
    const template = templateFor(ctx, run);
    const review = await loadReview(ctx, run.review);
    checkMayRun(ctx, review, run);
    const values = {
      ...versionArguments(ctx, review, { version: review.versions.length, scope: run.scope }),
      ...OF_NO_REVIEW,
      ref: `refs/reviews/${review.id}/${trialName(run.trial)}`,
      commit: run.commit,
      ...runArguments(ctx, run, call.token, 'trials'),
    };
    const options = { isTrusted: template.isTrusted, seconds: template.timeout, stopping };
    checkDelivered(await callOut(ctx.app, requestFrom(template, values), options));
  },

  async giveUp(ctx, call, reason): Promise<void> {
    if ((await findTrialRun(ctx, call))?.status !== 'running') return;
    const messages = ['The test could not be started.', reason];
    await reportTrialRun(ctx, call, { status: 'fail', messages });
  },
};
