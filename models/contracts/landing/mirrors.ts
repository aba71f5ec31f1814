import { z } from 'zod';
import {
  blankable,
  type CallTable,
  event,
  Flag,
  integerFrom,
  lineOfUpTo,
  Nothing,
  Time,
} from '../primitives.ts';
import { DepotParams, NewDepot } from '../repositories/depots.ts';

const MAX_INTERVAL = 24 * 60 * 60;

const Trouble = z.object({ text: z.string(), time: Time });

/** The upstream took commits off a branch. The depot has followed, and keeps them. */
export const Rewrite = z.object({
  branch: z.string(),
  from: z.string(),
  /** Null if the branch was deleted. */
  to: z.string().nullable(),
  /** The change that was the branch's head. */
  change: z.int().nullable(),
  dropped: z.int(),
  /** The branch is the default one, protected, or one that has reviews. */
  isSerious: z.boolean(),
  time: Time,
});
export type Rewrite = z.infer<typeof Rewrite>;

/** A depot whose branches and tags are those of a repository elsewhere, its upstream. */
export const Mirror = z.object({
  depot: z.string(),
  url: z.string(),
  username: z.string(),
  hasPassword: z.boolean(),
  /** Seconds between fetches. */
  interval: z.int(),
  hasHook: z.boolean(),
  /** When a fetch last succeeded. */
  fetched: Time.nullable(),
  /** Why the last fetch failed, if it did. */
  problem: Trouble.nullable(),
  /** Why the upstream refused the last push, if it did. */
  rejection: Trouble.nullable(),
  /** The latest that no administrator has dismissed, oldest first. */
  rewrites: z.array(Rewrite),
});
export type Mirror = z.infer<typeof Mirror>;

/** Only writers get the address and the troubles, and only administrators the user name. */
export const MirrorView = Mirror.extend({ url: z.string().nullable() });
export type MirrorView = z.infer<typeof MirrorView>;

const UpstreamUrl = lineOfUpTo(2048)
  .transform((url) => url.replace(/^([\w.-]+@[\w.-]+):\/?/, 'ssh://$1/'))
  .pipe(z.url({ protocol: /^(https?|ssh)$/, error: 'Must be an http, https or SSH address.' }))
  .refine(
    (url) => !/^ssh:\/\/(-|[^/]*@-|[^/@]*:[^/@]*@)/.test(url),
    'Must have a plain user and host.',
  )
  .refine((url) => !/[?#]/.test(url), 'Must not have a "?" or "#" part.');

export const MirrorEdit = z.object({
  url: UpstreamUrl,
  username: blankable(lineOfUpTo(255)),
  /** Without one, the stored one stays if the host and the user name do. */
  password: blankable(lineOfUpTo(4096)),
  interval: blankable(integerFrom(1).pipe(z.number().max(MAX_INTERVAL))),
  /** Follow the upstream even where that takes commits off the depot's branches. */
  overwrite: blankable(Flag),
});
export type MirrorEdit = z.infer<typeof MirrorEdit>;

export const NewMirror = MirrorEdit.omit({ overwrite: true }).extend(
  NewDepot.omit({ source: true }).shape,
);
export type NewMirror = z.infer<typeof NewMirror>;

const Mirrors = z.object({ mirrors: z.array(MirrorView) });

declare module '../rooms.ts' {
  interface Snapshots {
    mirrors: z.infer<typeof Mirrors>;
  }
}

export const mirrorEvents = [
  event('mirror.added', { mirror: Mirror }),
  event('mirror.updated', { mirror: Mirror }),
  event('mirror.removed', { mirror: Mirror }),
] as const;

export const mirrorLiveEvents = [
  event('mirror.added', { mirror: MirrorView }),
  event('mirror.updated', { mirror: MirrorView }),
  event('mirror.removed', { mirror: MirrorView }),
] as const;

export const mirrorCalls = {
  'GET /mirrors': { summary: 'List the depots that mirror an upstream', reply: Mirrors },
  'POST /mirrors': {
    summary: 'Create a depot that mirrors an upstream',
    grantsAccess: true,
    body: NewMirror,
    reply: Mirrors,
  },
  'POST /mirrors/keys': {
    summary:
      'Get the public key with which a depot, which need not exist yet, reaches an SSH upstream',
    body: NewDepot.pick({ name: true }),
    reply: z.object({ key: z.string() }),
  },
  'POST /mirrors/hooks/:token': {
    summary: 'Tell a mirror that its upstream has changed. The body is ignored',
    open: true,
    params: z.object({ token: z.string() }),
    reply: Nothing,
  },
  'PUT /depots/:name/mirror': {
    summary: 'Make a depot a mirror, or change its upstream',
    params: DepotParams,
    body: MirrorEdit,
    reply: Mirrors,
  },
  'DELETE /depots/:name/mirror': {
    summary: 'Make a mirror the primary: after a last fetch or, with force, without one',
    params: DepotParams,
    query: z.object({ force: blankable(Flag) }),
    reply: Nothing,
  },
  'POST /depots/:name/mirror/fetch': {
    summary: 'Fetch from the upstream, and wait for that',
    params: DepotParams,
    reply: Mirrors,
  },
  'POST /depots/:name/mirror/hook': {
    summary: "Make the address of a mirror's webhook, in place of any earlier one",
    grantsAccess: true,
    params: DepotParams,
    reply: z.object({ url: z.string() }),
  },
  'DELETE /depots/:name/mirror/reports': {
    summary: 'Dismiss the reports of rewritten branches and of a refused push',
    params: DepotParams,
    reply: Mirrors,
  },
} satisfies CallTable;
