import type { Context } from '../../../core/context.ts';
import type { DepotWrite } from '../../repositories/index.ts';
import { checkBlockingTests } from './blocking-tests.ts';
import { type BranchMove, checkBranchRules } from './branch-rules.ts';
import { checkWorkflows } from './workflows.ts';

/** Refuses a move of a branch that its rules, a workflow or a test forbid, and plans what they ask for. */
export async function planSubmitChecks(ctx: Context, move: BranchMove): Promise<DepotWrite[]> {
  const { branch, from, to } = move;
  const pastRules = await checkBranchRules(ctx, move);
  const writes = to ? await checkWorkflows(ctx, { ...move, to }, pastRules) : [];
  const reason = pastRules ?? (await checkBlockingTests(ctx, move));
  if (reason === null) return writes;
  const data = { branch, from, to, reason };
  return [...writes, { moves: [], outcomes: [{ kind: 'rulesBypassed', data }] }];
}
