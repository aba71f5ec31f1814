import type { Context } from '../../../core/context.ts';
import type { DepotWrite } from '../../repositories/index.ts';
import { type BranchMove, checkBranchRules } from './branch-rules.ts';
import { checkWorkflows } from './workflows.ts';

/** Refuses a move of a branch that its rules or a workflow forbid, and plans what they ask for. */
export async function planSubmitChecks(ctx: Context, move: BranchMove): Promise<DepotWrite[]> {
  const { depot, branch, from, to } = move;
  const reason = await checkBranchRules(ctx, move);
  const writes = to ? await checkWorkflows(ctx, { depot, branch, from, to }, reason) : [];
  if (reason === null) return writes;
  const data = { branch, from, to, reason };
  return [...writes, { moves: [], outcomes: [{ kind: 'rulesBypassed', data }] }];
}
