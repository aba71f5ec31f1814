import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import { isHeldBy } from '../../../../models/rules/people/privacy.ts';
import type { Context } from '../../../core/context.ts';
import { findHolders } from '../../people/index.ts';

/** Tells the pusher when `change` makes its review private. `before` are that review's projects. */
export async function privacyNotes(
  ctx: Context,
  change: Change,
  before: readonly Affected[] = [],
): Promise<string[]> {
  const holders = await findHolders(ctx, change, change);
  if (holders.every((id) => isHeldBy(before, id))) return [];
  return [
    "It has work of a private project, so only its author and that project's people see it.",
    '',
  ];
}
