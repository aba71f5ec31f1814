import { isDeepStrictEqual } from 'node:util';
import {
  type CallTemplate,
  Shareable,
  type TemplateInput,
  type TestDefinition,
  type TestDefinitionInput,
  type TestDefinitionView,
} from '../../../../models/contracts/automation/test-definitions.ts';
import { iteratesOver } from '../../../../models/rules/automation/call-templates.ts';
import { secretOwnerOf } from '../../../../models/rules/automation/test-runs.ts';
import { changeDirectory, transactOnDirectory } from '../../../access/directory.ts';
import { authorize, can, signedIn } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, checkExpectedRevision, NotFound } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { checkTextSize } from '../../../core/parse.ts';
import {
  headersAsText,
  headersFromText,
  openFields,
  type SecretUse,
  sealFields,
} from '../../../core/sealed-fields.ts';
import { allWorkflows, checkWorkflowsOn } from './queries.ts';
import { blankShareable, byName, checkOwned, editShareable } from './shareable.ts';

export function listDefinitions(ctx: Context): TestDefinition[] {
  checkWorkflowsOn(ctx);
  return [...ctx.actor.directory.testDefinitions.values()]
    .filter((definition) => can(ctx.actor, 'testDefinition.view', definition))
    .sort(byName);
}

export function loadDefinition(ctx: Context, id: number): TestDefinition {
  const definition = listDefinitions(ctx).find((one) => one.id === id);
  if (!definition) throw new NotFound(`There is no test definition ${id}.`);
  return definition;
}

/** What runs a definition, named as far as the actor may know of it. */
function usesOf(ctx: Context, { id }: TestDefinition): string[] {
  const { actor } = ctx;
  const workflows = allWorkflows(ctx)
    .filter(({ tests }) => tests.some((test) => test.id === id))
    .map((one) => (can(actor, 'workflow.view', one) ? one.name : "someone else's workflow"));
  const depots = [...actor.directory.branchRules]
    .filter(([, rules]) => rules.some(({ tests }) => tests.includes(id)))
    .map(([depot]) => `the rules of ${can(actor, 'depot.read', { depot }) ? depot : 'a depot'}`);
  return [...new Set([...workflows, ...depots])];
}

export function openTemplate(
  { app }: Context,
  definition: TestDefinition,
  use: SecretUse,
): CallTemplate {
  const { sealed, encoding, timeout } = definition;
  const { url, body, headers } = openFields(app, secretOwnerOf(definition), sealed, use);
  return { url, body, headers: headersFromText(headers), encoding, timeout };
}

function presentCall(ctx: Context, definition: TestDefinition): Partial<TestDefinitionView> {
  const { headers, ...call } = openTemplate(ctx, definition, 'form');
  const pairs = headers.map(({ name, value }) => [name, value]);
  return {
    ...call,
    iterate: definition.iterate,
    headers: pairs.length > 0 ? Object.fromEntries(pairs) : [],
  };
}

export function presentDefinition(ctx: Context, definition: TestDefinition): TestDefinitionView {
  const { actor } = ctx;
  const canEdit = can(actor, 'testDefinition.edit', definition);
  return {
    ...Shareable.parse(definition),
    ...(canEdit && presentCall(ctx, definition)),
    isOwner: actor.directory.includes(definition.owners, actor.id),
    canEdit,
    isInUse: usesOf(ctx, definition).length > 0,
  };
}

export function templateFrom(input: TemplateInput): CallTemplate {
  const { url, body, encoding = 'url', headers = [], timeout = 0 } = input;
  return { url, body: body ?? '', encoding, headers, timeout };
}

async function store(
  tx: Transaction,
  current: Shareable & Partial<TestDefinition>,
  input: TestDefinitionInput,
): Promise<TestDefinition> {
  checkTextSize('body', input.body ?? '', tx.app.settings.limits.text_bytes);
  const others = tx.actor.directory.testDefinitions.values();
  const basics = await editShareable(tx, current, input, others);
  checkOwned(basics);
  const { url, body, headers, encoding, timeout } = templateFrom(input);
  const texts = { url, body, headers: headersAsText(headers) };
  const sealed = await sealFields(tx.app, secretOwnerOf(basics), texts, current.sealed);
  const isSameCall = isDeepStrictEqual([sealed, encoding], [current.sealed, current.encoding]);
  const definition: TestDefinition = {
    ...basics,
    sealed,
    encoding,
    timeout,
    iterate: input.iterate ?? false,
    iteratesOver: iteratesOver(texts),
    isTrusted: can(tx.actor, 'call.trust') || (isSameCall && current.isTrusted === true),
  };
  await tx.db.testDefinitions.update({ id: basics.id }, { $set: definition }, { upsert: true });
  await changeDirectory(tx);
  const type = basics.revision === 1 ? 'testdefinition.added' : 'testdefinition.updated';
  await tx.record({ type, data: { testdefinition: basics } });
  return definition;
}

export async function createDefinition(
  ctx: Context,
  input: TestDefinitionInput,
): Promise<TestDefinition> {
  checkWorkflowsOn(ctx);
  authorize(ctx.actor, 'testDefinition.add');
  const blank = blankShareable(await nextId(ctx, 'testDefinition'), signedIn(ctx.actor));
  return transactOnDirectory(ctx, (tx) => store(tx, blank, input));
}

export function replaceDefinition(
  ctx: Context,
  id: number,
  input: TestDefinitionInput,
): Promise<TestDefinition> {
  return transactOnDirectory(ctx, (tx) => {
    const current = loadDefinition(tx, id);
    authorize(tx.actor, 'testDefinition.edit', current);
    checkExpectedRevision('test definition', current.revision, input.revision);
    return store(tx, current, input);
  });
}

export function deleteDefinition(ctx: Context, id: number): Promise<void> {
  return transactOnDirectory(ctx, async (tx) => {
    const definition = loadDefinition(tx, id);
    authorize(tx.actor, 'testDefinition.edit', definition);
    const users = usesOf(tx, definition);
    if (users.length > 0) {
      throw new Conflict(`${definition.name} is still used by ${users.join(', ')}.`);
    }
    await tx.db.testDefinitions.delete({ id });
    await changeDirectory(tx);
    await tx.record({
      type: 'testdefinition.removed',
      data: { testdefinition: Shareable.parse(definition) },
    });
  });
}

/** The handover checks the rights, and records one event for all that it changes. */
export function storeHandedOverDefinition(
  { db }: Transaction,
  definition: TestDefinition,
): Promise<void> {
  return db.testDefinitions.replace({ id: definition.id }, definition);
}
