// The replies that GitHub and Gitea have in common.
import { z } from 'zod';
import { Outage } from '../../../../core/errors.ts';
import type { Profile, Pull, Remark } from './host.ts';
import { ask, type Connection, RateLimited } from './host-api.ts';

export const Moment = z.string().transform((text) => Math.floor(Date.parse(text) / 1000));
const CommitId = z.string().regex(/^([\da-f]{40}|[\da-f]{64})$/);
export const Text = z
  .string()
  .nullish()
  .transform((text) => (text ?? '').replace(/\r\n?/g, '\n').trim());
/** Null for an account that was deleted. */
export const Someone = z
  .object({ id: z.int().positive(), login: z.string() })
  .nullable()
  .catch(null);

const Tip = z.object({
  ref: z.string(),
  sha: z.string(),
  repo: z.object({ id: z.int(), full_name: z.string() }).nullish(),
});

export const SharedPull = z.object({
  number: z.int(),
  title: Text,
  body: Text,
  user: Someone,
  state: z.string(),
  draft: z.boolean().catch(false),
  labels: z.array(z.object({ name: z.string() })).catch([]),
  requested_reviewers: z.array(Someone).catch([]),
  base: Tip,
  head: Tip,
  merge_commit_sha: CommitId.nullable().catch(null),
  merged_by: Someone,
  merged_at: Moment.nullish(),
  created_at: Moment,
  closed_at: Moment.nullish(),
  updated_at: z.string(),
});

export function toPull(pull: z.output<typeof SharedPull>): Pull {
  const { number, title, body, draft, base, head, merged_at } = pull;
  const closedAs = merged_at ? 'merged' : 'closed';
  const isOwn = head.repo && head.repo.id === base.repo?.id;
  return {
    number,
    title,
    body,
    draft,
    author: pull.user,
    state: pull.state === 'open' ? 'open' : closedAs,
    labels: pull.labels.map(({ name }) => name),
    reviewers: pull.requested_reviewers.filter((one) => one !== null),
    branch: base.ref,
    base: base.sha,
    head: head.sha,
    sourceBranch: isOwn ? head.ref : null,
    fork: isOwn ? null : (head.repo?.full_name ?? null),
    merge: merged_at ? { commit: pull.merge_commit_sha, by: pull.merged_by } : null,
    created: pull.created_at,
    closed: merged_at ?? pull.closed_at ?? null,
    updated: pull.updated_at,
  };
}

export const SharedComment = z.object({
  id: z.int(),
  user: Someone,
  body: Text,
  created_at: Moment,
});

export function toRemark(
  kind: string,
  { id, user, body, created_at }: z.output<typeof SharedComment>,
): Remark {
  return { key: `${kind}-${id}`, author: user, body, time: created_at };
}

const SharedProfile = z.object({
  name: z.string().nullish(),
  full_name: z.string().nullish(),
  email: z.string().nullish(),
});

/** Someone who has gone, or a bot, has no profile. */
export async function askForProfile(connection: Connection, url: string): Promise<Profile> {
  const { data } = await ask(connection, url, SharedProfile).catch((error: unknown) => {
    if (error instanceof Outage || error instanceof RateLimited) throw error;
    return { data: null };
  });
  const email = data?.email && !/@(users\.)?noreply\./.test(data.email) ? data.email : null;
  return { fullName: data?.name || data?.full_name || null, email };
}
