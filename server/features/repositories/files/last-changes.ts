import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { ChangeSummary } from '../../../../models/contracts/repositories/files.ts';
import { withAddress } from '../../../../models/db/schemas/people.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import type { Context } from '../../../core/context.ts';

/**
 * The change of each commit, in two queries however many there are. The commits of a pending
 * change have no numbers of their own, so those that have none count as `pinned`.
 */
export async function lastChangeSummaries(
  ctx: Context,
  { depot, pinned }: { depot: string; pinned?: Change | null },
  commits: Iterable<string>,
): Promise<Map<string, ChangeSummary>> {
  const wanted = [...new Set(commits)];
  const found = await ctx.db.changes.find({ depot, status: 'submitted', commit: { $in: wanted } });
  const addresses = new Set(found.map(({ authorEmail }) => authorEmail));
  const users = await ctx.db.users.find(withAddress([...addresses]));
  const owners = new Map(users.flatMap(({ id, emails }) => emails.map((email) => [email, id])));

  function stamp(change: Change): ChangeSummary {
    const owner = change.shelvedBy ?? owners.get(change.authorEmail);
    return {
      change: change.id,
      commit: change.commit,
      user: owner ?? change.authorName,
      userExists: owner !== undefined,
      time: change.time,
      title: splitDescription(change.description).title,
    };
  }

  const fallbacks = pinned ? wanted.map((commit) => [commit, stamp(pinned)] as const) : [];
  return new Map([...fallbacks, ...found.map((change) => [change.commit, stamp(change)] as const)]);
}
