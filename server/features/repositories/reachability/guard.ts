import { trialName } from '../../../../models/rules/automation/trials.ts';
import { candidateName } from '../../../../models/rules/landing/queue.ts';
import { signedIn } from '../../../access/policy.ts';
import { hiddenReviewsIn } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import type { Guard } from '../../../depot/reachability.ts';
import { visibleCandidates } from './candidates.ts';
import { hidesWork, unseenObjects } from './objects.ts';
import { visibleTrials } from './trials.ts';

async function hiddenVersions(ctx: Context, depot: string): ReturnType<Guard['hiddenVersions']> {
  // A version's ref exists before its record does, and until then its privacy is unknown.
  const intents = await ctx.db.intents.find({ depot });
  const unrecorded = new Set(
    intents
      .flatMap(({ moves }) => moves)
      .flatMap(({ pointer: to }) => (to.kind === 'version' ? [`${to.review}/${to.version}`] : [])),
  );
  const hidden = new Set(await hiddenReviewsIn(ctx, depot));
  const candidates = await visibleCandidates(ctx, depot, [...hidden]);
  const shown = new Set(candidates.map(({ number }) => candidateName(number)));
  for (const { trial } of await visibleTrials(ctx, depot, [...hidden])) shown.add(trialName(trial));
  return (review, name) => {
    const isVersion = /^\d+$/.test(name);
    return isVersion ? hidden.has(review) || unrecorded.has(`${review}/${name}`) : !shown.has(name);
  };
}

/** What keeps hidden work from the caller's Git. Null if the depot has none. */
export async function guardFor(ctx: Context, depot: string): Promise<Guard | null> {
  if (!(await hidesWork(ctx, depot))) return null;
  let versions: ReturnType<Guard['hiddenVersions']> | undefined;
  return {
    unseen: (ids) => unseenObjects(ctx, depot, ids),
    hiddenVersions: () => (versions ??= hiddenVersions(ctx, depot)),
    // Git sends credentials only when challenged. Without a challenge, a member would be told that
    // their review is missing.
    beforeDenial: () => void signedIn(ctx.actor),
  };
}
