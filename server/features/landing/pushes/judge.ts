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

function logRefusals({ ctx: { app, actor }, info }: Opened, reasons: string[]): void {
  if (reasons.length === 0) return;
  // A reason can name a private project, from which the log's readers are barred.
  const mayTell = ![...actor.directory.projects.values()].some((project) => project.private);
  const facts = { depot: info.name, user: actor.id, ...(mayTell && { reason: reasons[0] }) };
  app.log.warn(facts, 'A push was refused');
}

export function judgeOf(opened: Opened): PushJudge {
  const { disks } = opened.ctx.app;
  return {
    async screen(push): Promise<string[] | null> {
      const reasons = await screenPush(opened.ctx, opened, push);
      logRefusals(opened, reasons ?? []);
      return reasons;
    },
    checkRoom: (bytes) => disks.checkRoom('pushes', bytes),
    metered: (content) => disks.metered('pushes', content),
    async decide(push): Promise<PushResult> {
      const result = await decide(opened, push);
      logRefusals(
        opened,
        result.verdicts.flatMap((verdict) => ('refusal' in verdict && verdict.refusal) || []),
      );
      return result;
    },
  };
}
