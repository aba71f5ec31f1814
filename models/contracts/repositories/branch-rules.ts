import { z } from 'zod';
import { Names } from '../people/principals.ts';
import {
  blankable,
  type CallTable,
  Flag,
  Id,
  integerFrom,
  lineOfUpTo,
  listOf,
} from '../primitives.ts';
import { Strategy } from './strategies.ts';

const MAX_RULES = 100;
const MAX_APPROVALS = 20;

/** What a change needs to reach the branches that match. Any rule requires a review. */
export const BranchRule = z.object({
  /** A name or a glob. */
  branch: z.string(),
  approvals: z.int(),
  /** The ids of test definitions. */
  tests: z.array(z.int()),
  /** Whether the CODEOWNERS of each changed file must approve. */
  owners: z.boolean(),
  /** Whether every thread must be resolved. */
  resolved: z.boolean(),
  /** How its reviews are committed, unless the committer chooses. Left out, by squash. */
  strategy: Strategy.optional(),
  /** Principals. Left out, it is the administrators. */
  bypass: z.array(z.string()).optional(),
});
export type BranchRule = z.infer<typeof BranchRule>;

/** Who, besides administrators, may move or delete the tags that match. */
export const TagRule = z.object({ tag: z.string(), movers: z.array(z.string()) });
export type TagRule = z.infer<typeof TagRule>;

export const DepotRules = z.object({ rules: z.array(BranchRule), tagRules: z.array(TagRule) });
export type DepotRules = z.infer<typeof DepotRules>;

/** What Git allows in a name, with `*`, `?` and `**` as wildcards. */
function patternUnder(prefix: string): z.ZodType<string, unknown> {
  return z
    .string()
    .trim()
    .normalize('NFC')
    .max(255)
    .transform((text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text))
    .refine((text) => text !== '', { error: 'Must not be empty.', abort: true })
    .refine((text) => !/[[\]{}]|^!/.test(text), 'The only wildcards are *, ? and **.')
    .refine(
      (text) => text.split('/').every((name) => name === '**' || !name.includes('**')),
      '** stands alone between slashes, as in release/**.',
    )
    .refine(
      (text) => !/[\s\p{Cc}~^:\\]|\.\.|\/\/|(^|\/)\.|^\/|[/.]$|\.lock(\/|$)/u.test(text),
      'No name in Git can match this.',
    );
}

const BranchRuleInput = z.strictObject({
  branch: patternUnder('refs/heads/'),
  approvals: integerFrom(0)
    .refine((count) => count <= MAX_APPROVALS, `At most ${MAX_APPROVALS}.`)
    .default(0),
  tests: listOf(Id)
    .transform((ids) => [...new Set(ids)])
    .default([]),
  owners: Flag.default(false),
  resolved: Flag.default(false),
  strategy: blankable(Strategy),
  bypass: Names.nullish(),
});

const TagRuleInput = z.strictObject({ tag: patternUnder('refs/tags/'), movers: Names });

export const RulesEdit = z.object({
  rules: z.array(BranchRuleInput).max(MAX_RULES),
  /** Left out, they stay as they are. */
  tagRules: z.array(TagRuleInput).max(MAX_RULES).optional(),
  /** The rules that the caller began from. The edit is refused if they have changed since. */
  previous: DepotRules.optional(),
});
export type RulesEdit = z.infer<typeof RulesEdit>;

export const BypassReason = lineOfUpTo(500);

const params = z.object({ name: z.string() });

export const branchRuleCalls = {
  'GET /depots/:name/rules': {
    summary: "Get a depot's branch and tag rules",
    params,
    reply: DepotRules,
  },
  'PUT /depots/:name/rules': {
    summary: "Replace a depot's branch and tag rules",
    grantsAccess: true,
    params,
    body: RulesEdit,
    reply: DepotRules,
  },
} satisfies CallTable;
