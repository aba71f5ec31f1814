import { z } from 'zod';
import { Names } from '../people/principals.ts';
import { blankable, type CallTable, Flag, listOf, Nothing, Time } from '../primitives.ts';
import { DepotRules } from './branch-rules.ts';

export const ImportProgress = z.object({
  phase: z.enum(['waiting', 'copying', 'numbering']),
  /** Of the whole import, not of the phase. */
  percent: z.int(),
});
export type ImportProgress = z.infer<typeof ImportProgress>;

export const HostKind = z.enum(['github', 'gitea']);
export type HostKind = z.infer<typeof HostKind>;

/** The latest run that brought in another host's pull requests. */
export const PullImport = z.object({
  run: z.string(),
  kind: HostKind,
  url: z.string(),
  status: z.enum(['running', 'done', 'failed']),
  /** The page of pull requests that is next. */
  page: z.int(),
  /** How many it has gone through. */
  done: z.int(),
  /** Set while it waits for the host's rate limit. */
  resumes: Time.nullable(),
  problem: z.string().nullable(),
});
export type PullImport = z.infer<typeof PullImport>;

export const DepotInfo = z.object({
  name: z.string(),
  status: z.enum(['importing', 'failed', 'ready']),
  /** An archived depot can be read and cloned, but takes no pushes or commits. */
  archived: z.boolean(),
  defaultBranch: z.string(),
  /** Null until someone chooses: then only the default branch is protected. */
  protectedBranches: z.array(z.string()).nullable(),
  /** Left out until someone has chosen, which may be to have none. */
  ...DepotRules.partial().shape,
  /** Its first rule is for the default branch, whichever its import or first push makes that. */
  guardsDefault: z.boolean().optional(),
  /** Principals. Null lets anyone read who may use the server. Writers can always read. */
  readers: z.array(z.string()).nullable(),
  /** Principals. Null lets every reader write who is signed in. */
  writers: z.array(z.string()).nullable(),
  /** Visitors cannot read it, even where they may look at the rest of the server. */
  requireLogin: z.boolean(),
  /** Where it was imported from, without any credentials. */
  source: z.string().nullable(),
  progress: ImportProgress.nullable(),
  error: z.string().nullable(),
  /** Only administrators are shown it. */
  pulls: PullImport.optional(),
  created: Time,
});
export type DepotInfo = z.infer<typeof DepotInfo>;

export const DepotView = DepotInfo.omit({ guardsDefault: true }).extend({
  protectedBranches: z.array(z.string()),
  cloneUrl: z.string(),
  /** Only if the server serves SSH. */
  sshUrl: z.string().optional(),
  canWrite: z.boolean(),
});
export type DepotView = z.infer<typeof DepotView>;

// It names a folder, and file systems allow those 255 bytes: at most four for each character.
const DepotName = z
  .string()
  .trim()
  .normalize('NFC')
  .max(60)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u,
    'Use letters, digits, dots, dashes and underscores, and start with a letter or digit.',
  )
  .refine((name) => !/\.git$|\.\.|\.$/i.test(name), 'Must not end in ".git" or ".", or hold "..".');

const BranchName = z.string().trim().min(1, 'Must not be empty.').max(255);

const Source = z
  .string()
  .trim()
  .max(2048)
  .regex(/^\P{Cc}+$/u, 'Must be a path or URL on one line.');

/** Who may use a depot. What is left out stays as it is. */
export const AccessChange = z.object({
  readers: Names.nullish(),
  writers: Names.nullish(),
  requireLogin: blankable(Flag),
});
export type AccessChange = z.infer<typeof AccessChange>;

export const NewDepot = AccessChange.extend({
  name: DepotName,
  /** A path on the server or a URL to import from. Without one the depot starts empty. */
  source: blankable(Source),
  /** Starts it with the rule that its default branch needs a review and one approval. */
  needsReview: blankable(Flag),
});
export type NewDepot = z.infer<typeof NewDepot>;

export const DepotEdit = AccessChange.extend({
  archived: Flag.optional(),
  defaultBranch: BranchName.optional(),
  protectedBranches: listOf(BranchName).optional(),
});
export type DepotEdit = z.infer<typeof DepotEdit>;

const Access = z.object({ readers: Names.nullable(), writers: Names.nullable() });

export const AccessEdit = Access.extend({
  requireLogin: blankable(Flag),
  /** The lists that the caller began from. The edit is refused if they have changed since. */
  previous: Access.optional(),
});
export type AccessEdit = z.infer<typeof AccessEdit>;

export const DepotParams = z.object({ name: z.string() });
const Depots = z.object({ depots: z.array(DepotView) });

export const depotCalls = {
  'GET /depots': { summary: 'List depots', reply: Depots },
  'GET /depots/:name': { summary: 'Get a depot', params: DepotParams, reply: Depots },
  'POST /depots': {
    summary: 'Create or import a depot',
    grantsAccess: true,
    body: NewDepot,
    reply: Depots,
  },
  'PATCH /depots/:name': {
    summary:
      'Archive a depot, or set its default branch, its protected branches and who may use it',
    grantsAccess: true,
    params: DepotParams,
    body: DepotEdit,
    reply: Depots,
  },
  'PUT /depots/:name/access': {
    summary: 'Choose who may read a depot and who may write to it',
    grantsAccess: true,
    params: DepotParams,
    body: AccessEdit,
    reply: Depots,
  },
  'DELETE /depots/:name': {
    summary: 'Remove a depot whose import failed',
    params: DepotParams,
    reply: Nothing,
  },
  'GET /depots/:name/branches': {
    summary: "List a depot's branches",
    params: DepotParams,
    reply: z.object({ branches: z.array(z.object({ name: z.string(), commit: z.string() })) }),
  },
} satisfies CallTable;
