import type { CallReply } from '../../../../models/contracts/calls.ts';
import type { ChangeFilter } from '../../../../models/contracts/repositories/changes.ts';
import type { Context } from '../../../core/context.ts';
import type { Exchange } from '../../../http/route.ts';
import { listChanges } from './listing.ts';
import { presentChanges } from './queries.ts';
import { BadRange } from './range.ts';

/** One page of changes. A bad range is told in a header too, where Swarm's clients look for it. */
export async function answerWithChanges(
  ctx: Context,
  filter: ChangeFilter,
  { response }: Exchange,
): Promise<CallReply<'GET /changes'>> {
  try {
    const { changes, ...about } = await listChanges(ctx, filter);
    const lastSeen = changes.at(-1)?.id ?? null;
    return { changes: await presentChanges(ctx, changes), lastSeen, ...about };
  } catch (error) {
    if (error instanceof BadRange) response.set('X-Swarm-Range-Error', 'Range Syntax Error');
    throw error;
  }
}
