import type { Shareable } from '../../../models/contracts/automation/test-definitions.ts';
import { GLOBAL_ID } from '../../../models/rules/automation/workflows.ts';
import type { Actor } from '../../core/context.ts';
import { type InDepot, reads } from './depots.ts';
import { hasAccount, isAdmin, isAmong, isSuper, mayBrowse, right } from './right.ts';

function owns(actor: Actor, { owners }: Shareable): boolean {
  return isSuper(actor) || isAmong(actor, owners);
}

function sees(actor: Actor, thing: Shareable): boolean {
  return mayBrowse(actor) && (thing.shared || owns(actor, thing));
}

export const automationRights = {
  'workflow.view': right('see this workflow', sees),
  'workflow.add': right('create workflows', hasAccount),
  'workflow.edit': right(
    'change this workflow',
    (actor, workflow: Shareable) =>
      owns(actor, workflow) || (workflow.id === GLOBAL_ID && isAdmin(actor)),
  ),
  'testDefinition.view': right('see this test definition', sees),
  'testDefinition.add': right('create test definitions', hasAccount),
  'testDefinition.edit': right('change this test definition', owns),
  'call.trust': right('have the server call private addresses', isAdmin),
  'testRun.start': right(
    'start tests',
    (actor, review: InDepot) => hasAccount(actor) && reads(actor, review),
  ),
  'testRun.record': right('record test runs', isAdmin),
};
