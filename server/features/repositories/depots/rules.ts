import { isDeepStrictEqual } from 'node:util';
import type {
  BranchRule,
  DepotRules,
  RulesEdit,
  TagRule,
} from '../../../../models/contracts/repositories/branch-rules.ts';
import { transactOnDirectory } from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { resolvePrincipals } from '../../people/index.ts';
import { storeDepot } from './commands.ts';
import { loadDepot } from './queries.ts';

export async function loadRules(ctx: Context, name: string): Promise<DepotRules> {
  authorize(ctx.actor, 'depot.manage');
  const { rules = [], tagRules = [] } = await loadDepot(ctx, name);
  return { rules, tagRules };
}

async function checkedBranchRules(ctx: Context, given: RulesEdit['rules']): Promise<BranchRule[]> {
  const rules: BranchRule[] = [];
  for (const [index, { bypass, strategy, ...rule }] of given.entries()) {
    const field = `rules.${index}`;
    if (rules.some(({ branch }) => branch === rule.branch)) {
      throw invalidField(`${field}.branch`, `${rule.branch} already has a rule.`);
    }
    const unknown = rule.tests.find((id) => !ctx.actor.directory.testDefinitions.has(id));
    if (unknown) throw invalidField(`${field}.tests`, `There is no test definition ${unknown}.`);
    const principals = bypass && (await resolvePrincipals(ctx, `${field}.bypass`, bypass));
    rules.push({
      ...rule,
      ...(strategy && { strategy }),
      ...(principals && { bypass: principals }),
    });
  }
  return rules;
}

async function checkedTagRules(ctx: Context, given: readonly TagRule[]): Promise<TagRule[]> {
  const rules: TagRule[] = [];
  for (const [index, { tag, movers }] of given.entries()) {
    rules.push({ tag, movers: await resolvePrincipals(ctx, `tagRules.${index}.movers`, movers) });
  }
  return rules;
}

export function setRules(ctx: Context, name: string, edit: RulesEdit): Promise<DepotRules> {
  return transactOnDirectory(ctx, async (tx) => {
    const current = await loadRules(tx, name);
    if (edit.previous && !isDeepStrictEqual(edit.previous, current)) {
      throw new Conflict("Someone else has changed this depot's rules since you opened them.");
    }
    const rules = await checkedBranchRules(tx, edit.rules);
    const tagRules = edit.tagRules ? await checkedTagRules(tx, edit.tagRules) : current.tagRules;
    await storeDepot(tx, name.normalize('NFC'), { rules, tagRules, guardsDefault: false });
    return { rules, tagRules };
  });
}
