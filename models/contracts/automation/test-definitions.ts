import { z } from 'zod';
import { CallUrl, Exchange, Header, HeadersInput } from '../outbound.ts';
import { Names } from '../people/principals.ts';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  EmptyMap,
  ExpectedRevision,
  event,
  Flag,
  IdParams,
  integerFrom,
  lineOfUpTo,
  MultilineText,
  Nothing,
} from '../primitives.ts';

export const BodyEncoding = z.enum(['url', 'json', 'xml']);
export type BodyEncoding = z.infer<typeof BodyEncoding>;

/** A call whose URL and body hold `{arguments}`. */
export const CallTemplate = z.object({
  url: z.string(),
  body: z.string(),
  encoding: BodyEncoding,
  headers: z.array(Header),
  /** In seconds. 0 is the default. */
  timeout: z.int(),
});
export type CallTemplate = z.infer<typeof CallTemplate>;

/** What workflows and test definitions have alike. */
export const Shareable = z.object({
  id: z.int(),
  name: z.string(),
  description: z.string(),
  /** Principals. */
  owners: z.array(z.string()),
  /** Others can see and use it. */
  shared: z.boolean(),
  revision: z.int(),
});
export type Shareable = z.infer<typeof Shareable>;

export const ShareableInput = z.object({
  name: lineOfUpTo(200).normalize('NFC'),
  description: MultilineText.nullish(),
  owners: Names.optional(),
  shared: Flag.optional(),
  revision: ExpectedRevision,
});
export type ShareableInput = z.infer<typeof ShareableInput>;

export const TestDefinition = Shareable.extend({
  /** Encrypted. */
  sealed: z.object({ url: z.string(), body: z.string(), headers: z.string() }),
  encoding: BodyEncoding,
  timeout: z.int(),
  /** It runs once for each project or branch that its arguments name. */
  iterate: z.boolean(),
  /** Whether the arguments name a project or a branch. It is stored, since they are encrypted. */
  iteratesOver: z.enum(['project', 'branch']).nullable(),
  /** An administrator saved the call, so it may reach private addresses. */
  isTrusted: z.boolean(),
});
export type TestDefinition = z.infer<typeof TestDefinition>;

/** They leave out the call, which holds secrets. */
export const testDefinitionEvents = [
  event('testdefinition.added', { testdefinition: Shareable }),
  event('testdefinition.updated', { testdefinition: Shareable }),
  event('testdefinition.removed', { testdefinition: Shareable }),
] as const;

/** Only owners and super users get the details of the call. */
export const TestDefinitionView = Shareable.extend({
  ...CallTemplate.shape,
  iterate: z.boolean(),
  headers: z.union([EmptyMap, z.record(z.string(), z.string())]),
})
  .partial({ url: true, body: true, encoding: true, headers: true, timeout: true, iterate: true })
  .extend({ isOwner: z.boolean(), canEdit: z.boolean(), isInUse: z.boolean() });
export type TestDefinitionView = z.infer<typeof TestDefinitionView>;

const MAX_TIMEOUT_SECONDS = 600;

export const TemplateInput = z.object({
  url: CallUrl,
  body: MultilineText.nullish(),
  encoding: blankable(anyCaseOf(BodyEncoding.options)),
  headers: HeadersInput.optional(),
  timeout: blankable(integerFrom(0).pipe(z.number().max(MAX_TIMEOUT_SECONDS))),
});
export type TemplateInput = z.infer<typeof TemplateInput>;

export const TestDefinitionInput = ShareableInput.extend(TemplateInput.shape).extend({
  name: lineOfUpTo(32).normalize('NFC'),
  iterate: Flag.optional(),
});
export type TestDefinitionInput = z.infer<typeof TestDefinitionInput>;

const Definitions = z.object({ testdefinitions: z.array(TestDefinitionView) });

export const testDefinitionCalls = {
  'GET /testdefinitions': { summary: 'List test definitions, by name', reply: Definitions },
  'POST /testdefinitions': {
    summary: 'Create a test definition',
    body: TestDefinitionInput,
    reply: Definitions,
  },
  'POST /testdefinitions/try': {
    summary: 'Make a call once, with sample arguments',
    body: TemplateInput,
    reply: z.object({ exchange: Exchange }),
  },
  'GET /testdefinitions/:id': {
    summary: 'Get a test definition',
    params: IdParams,
    reply: Definitions,
  },
  'PUT /testdefinitions/:id': {
    summary: 'Replace a test definition',
    params: IdParams,
    body: TestDefinitionInput,
    reply: Definitions,
  },
  'DELETE /testdefinitions/:id': {
    summary: 'Delete a test definition that no workflow uses',
    params: IdParams,
    reply: Nothing,
  },
} satisfies CallTable;
