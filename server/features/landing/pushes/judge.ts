import type { Context } from '../../../core/context.ts';
import type { Push, PushJudge, PushResult } from '../../../depot/depot.ts';
import { asRefusal } from '../../../http/failures.ts';
import type { OpenDepot } from '../../repositories/index.ts';
import { receivePush } from './receive-push.ts';
import { screenPush } from './screen-push.ts';

export interface Opened extends OpenDepot {
  ctx: Context;
}

/** By now Git's client expects a verdict on each ref, so an error becomes one. */
async function decide({ ctx, info }: Opened, push: Push): Promise<PushResult> {
  try {
    return await receivePush(ctx, info.name, push);
  } catch (error) {
    const refusal = asRefusal(error, ctx.app.log).message;
    return { verdicts: push.updates.map(() => ({ refusal })), messages: [] };
  }
}

export function judgeOf(opened: Opened): PushJudge {
  const { disks } = opened.ctx.app;
  return {
    screen: (push) => screenPush(opened.ctx, opened, push),
    checkRoom: (bytes) => disks.checkRoom('pushes', bytes),
    metered: (content) => disks.metered('pushes', content),
    decide: (push) => decide(opened, push),
  };
}
