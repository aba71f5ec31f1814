import { z } from 'zod';
import { Outage, Refusal } from '../../../../core/errors.ts';
import type { Discussion, Host, LinePlace, Pull, Remark, Verdict } from './host.ts';
import { ask, type Connection, RateLimited, splitUrl } from './host-api.ts';
import {
  askForProfile,
  Moment,
  SharedComment,
  SharedPull,
  Someone,
  Text,
  toPull,
  toRemark,
} from './replies.ts';

const PAGE = 'per_page=100';

/** On a public repository anyone can approve, and only these count. */
const INSIDERS = ['OWNER', 'MEMBER', 'COLLABORATOR'];
const VALUES: Partial<Record<string, 1 | -1 | null>> = {
  APPROVED: 1,
  CHANGES_REQUESTED: -1,
  DISMISSED: null,
};

const Review = z.object({
  id: z.int(),
  user: Someone,
  body: Text,
  state: z.string(),
  commit_id: z.string().nullable(),
  author_association: z.string(),
  submitted_at: Moment.nullish(),
});

const LineComment = SharedComment.extend({
  path: z.string(),
  diff_hunk: z.string(),
  original_commit_id: z.string(),
  original_line: z.int().nullish(),
  original_start_line: z.int().nullish(),
  side: z.string().nullish(),
  start_side: z.string().nullish(),
  subject_type: z.string().nullish(),
  in_reply_to_id: z.int().nullish(),
  pull_request_review_id: z.int().nullish(),
});
type LineComment = z.output<typeof LineComment>;

const THREADS_QUERY = `query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } }
    }
  } }
}`;

const Threads = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(
    z.object({
      isResolved: z.boolean(),
      comments: z.object({ nodes: z.array(z.object({ fullDatabaseId: z.coerce.number() })) }),
    }),
  ),
});
const ThreadsReply = z.object({
  data: z.object({ repository: z.object({ pullRequest: z.object({ reviewThreads: Threads }) }) }),
});

/** A comment from before 2019 has no line, but its hunk ends with it. */
function endOfHunk(hunk: string): Pick<LinePlace, 'side' | 'line'> {
  const [header = '', ...lines] = hunk.split('\n').filter((line) => !line.startsWith('\\'));
  const [, left, right] = /^@@ -(\d+)\S* \+(\d+)/.exec(header) ?? [];
  const isRemoved = lines.at(-1)?.startsWith('-');
  const { length } = lines.filter((line) => !line.startsWith(isRemoved ? '+' : '-'));
  return {
    side: isRemoved ? 'left' : 'right',
    line: Number(isRemoved ? left : right) + length - 1 || null,
  };
}

function placeOf(comment: LineComment): LinePlace {
  const { path, diff_hunk: hunk, original_commit_id: commit, original_line: line, side } = comment;
  const onFile = { commit, path, hunk, side: 'right', line: null, startLine: null } as const;
  if (comment.subject_type === 'file') return onFile;
  if (!line) return { ...onFile, ...endOfHunk(hunk) };
  if (side === 'LEFT') return { ...onFile, side: 'left', line };
  const startLine = comment.start_side === 'LEFT' ? null : (comment.original_start_line ?? null);
  return { ...onFile, line, startLine };
}

function verdictOf({
  user,
  state,
  commit_id,
  author_association,
  submitted_at,
}: z.output<typeof Review>): Verdict[] {
  const value = VALUES[state];
  if (value === undefined || !user || !commit_id || !submitted_at) return [];
  const counts = INSIDERS.includes(author_association);
  return [{ author: user, value: counts ? value : null, commit: commit_id, time: submitted_at }];
}

export function gitHub(connection: Connection): Host {
  const { site, repository } = splitUrl(connection.url);
  const isPublicSite = /^https:\/\/(www\.)?github\.com$/.test(site);
  const api = isPublicSite ? 'https://api.github.com' : `${site}/api/v3`;
  const root = `${api}/repos/${repository}`;

  async function all<Item>(path: string, item: z.ZodType<Item>): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; ; page++) {
      const { data, hasNext } = await ask(
        connection,
        `${root}/${path}?${PAGE}&page=${page}`,
        z.array(item),
      );
      items.push(...data);
      if (!hasNext) return items;
    }
  }

  /** Only GraphQL tells which threads are resolved. Null if it does not answer, as without a token. */
  async function resolvedThreads(number: number): Promise<Set<number> | null> {
    if (!connection.token) return null;
    const [owner, name] = repository.split('/');
    const url = `${api.replace(/\/v3$/, '')}/graphql`;
    const resolved = new Set<number>();
    try {
      for (let after: string | null = null; ; ) {
        const body: object = { query: THREADS_QUERY, variables: { owner, name, number, after } };
        const { data } = (await ask(connection, url, ThreadsReply, body)).data;
        const { nodes, pageInfo } = data.repository.pullRequest.reviewThreads;
        for (const { comments } of nodes.filter(({ isResolved }) => isResolved)) {
          for (const { fullDatabaseId } of comments.nodes) resolved.add(fullDatabaseId);
        }
        if (!pageInfo.hasNextPage) return resolved;
        after = pageInfo.endCursor;
      }
    } catch (error) {
      if (error instanceof RateLimited || error instanceof Outage || !(error instanceof Refusal))
        throw error;
      return null;
    }
  }

  async function discussion({ number }: Pull): Promise<Discussion> {
    const general = await all(`issues/${number}/comments`, SharedComment);
    const reviews = await all(`pulls/${number}/reviews`, Review);
    // The token's own holder is also shown the review that they have not sent yet.
    const unsent = reviews.filter(({ state }) => state === 'PENDING').map(({ id }) => id);
    const onLines = (await all(`pulls/${number}/comments`, LineComment)).filter(
      (comment) => !unsent.includes(comment.pull_request_review_id ?? 0),
    );
    const resolved = onLines.length > 0 ? await resolvedThreads(number) : new Set();

    const remarks: Remark[] = [
      ...general.map((comment) => toRemark('comment', comment)),
      ...reviews.flatMap(({ submitted_at: created_at, ...review }) =>
        created_at ? toRemark('review', { ...review, created_at }) : [],
      ),
      ...onLines.map((comment) => ({
        ...toRemark('line', comment),
        place: placeOf(comment),
        answers: comment.in_reply_to_id ? `line-${comment.in_reply_to_id}` : undefined,
        isResolved: resolved?.has(comment.in_reply_to_id ?? comment.id),
      })),
    ];
    const omissions = resolved
      ? []
      : ['Its threads are all open: GitHub tells only a token which are resolved.'];
    return { remarks, verdicts: reviews.flatMap(verdictOf), omissions };
  }

  return {
    async check(): Promise<void> {
      await ask(connection, `${root}/pulls?per_page=1`, z.array(SharedPull));
    },
    async pulls(page): Promise<Pull[]> {
      const url = `${root}/pulls?state=all&sort=created&direction=asc&${PAGE}&page=${page}`;
      return (await ask(connection, url, z.array(SharedPull))).data.map(toPull);
    },
    discussion,
    profile: ({ login }) => askForProfile(connection, `${api}/users/${encodeURIComponent(login)}`),
  };
}
