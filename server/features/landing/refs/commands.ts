import type { BranchDeletion } from '../../../../models/contracts/landing/refs.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, NotFound } from '../../../core/errors.ts';
import { openDepotForWriting } from '../../repositories/index.ts';
import { receivePush } from '../pushes/index.ts';

/** It is a push, so protection, rules, mirrors and the branch's reviews are handled as for one. */
export async function deleteBranch(
  ctx: Context,
  name: string,
  { branch, commit }: BranchDeletion,
): Promise<string[]> {
  const { info, depot } = await openDepotForWriting(ctx, name);
  const head = (await depot.branches()).get(branch);
  if (!head) throw new NotFound(`The depot ${name} has no branch ${branch}.`);
  if (head !== commit)
    throw new Conflict(`Someone has pushed to ${branch} since. Look at it again.`);

  const updates = [{ target: { kind: 'branch', name: branch }, from: commit, to: null } as const];
  const push = { updates, options: [], atomic: false };
  // A push keeps no reply for a retry.
  const { verdicts, messages } = await receivePush({ ...ctx, requestKey: null }, info.name, push);
  for (const verdict of verdicts) if ('refusal' in verdict) throw new Conflict(verdict.refusal);
  return messages.filter((line) => line !== '');
}
