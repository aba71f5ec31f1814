// Gitea's API, which Forgejo has too.
import { z } from 'zod';
import type { Discussion, Host, Pull, Remark, Verdict } from './host.ts';
import { ask, type Connection, splitUrl } from './host-api.ts';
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

/** A server may cap this without saying so, so only an empty page is the last. */
const PAGE = 'limit=50';

const VALUES: Partial<Record<string, 1 | -1>> = { APPROVED: 1, REQUEST_CHANGES: -1 };

const GiteaPull = SharedPull.extend({ merge_base: z.string().nullish() });

const Review = z.object({
  id: z.int(),
  user: Someone,
  body: Text,
  state: z.string(),
  commit_id: z.string(),
  /** Its author may write to the repository. A newer review of theirs takes that off an older one. */
  official: z.boolean(),
  dismissed: z.boolean(),
  comments_count: z.int(),
  submitted_at: Moment,
});
type Review = z.output<typeof Review>;

const LineComment = SharedComment.extend({
  path: z.string(),
  diff_hunk: z.string(),
  /** The line on the right, or else `original_position` is that on the left. */
  position: z.int(),
  original_position: z.int(),
  resolver: Someone,
});

function verdictOf({
  user,
  state,
  commit_id,
  official,
  dismissed,
  submitted_at,
}: Review): Verdict[] {
  const value = VALUES[state];
  if (!value || !user) return [];
  return [
    {
      author: user,
      value: official && !dismissed ? value : null,
      commit: commit_id,
      time: submitted_at,
    },
  ];
}

/** Gitea has no replies: the comments on one line are a thread, which its first one resolves. */
function inThreads(remarks: Remark[]): Remark[] {
  const firsts = new Map<string, Remark>();
  return remarks.map((remark) => {
    const { commit, path, side, line } = remark.place ?? {};
    const place = JSON.stringify([commit, path, side, line]);
    const first = firsts.get(place);
    if (!first) firsts.set(place, remark);
    return first ? { ...remark, answers: first.key, isResolved: first.isResolved } : remark;
  });
}

export function gitea(connection: Connection): Host {
  const { site, repository } = splitUrl(connection.url);
  const root = `${site}/api/v1/repos/${repository}`;

  async function list<Item>(path: string, item: z.ZodType<Item>): Promise<Item[]> {
    return (await ask(connection, `${root}/${path}`, z.array(item).nullable())).data ?? [];
  }

  async function reviewsOf(number: number): Promise<Review[]> {
    const reviews: Review[] = [];
    for (let page = 1; ; page++) {
      const listed = await list(`pulls/${number}/reviews?${PAGE}&page=${page}`, Review);
      if (listed.length === 0) return reviews.filter(({ state }) => state !== 'PENDING');
      reviews.push(...listed);
    }
  }

  /** A comment's own `commit_id` is the one that last changed its line, and not the one that was read. */
  async function onLinesOf(pull: Pull, review: Review): Promise<Remark[]> {
    if (review.comments_count === 0) return [];
    const comments = await list(`pulls/${pull.number}/reviews/${review.id}/comments`, LineComment);
    return comments.map(
      ({ path, diff_hunk: hunk, position, original_position, resolver, ...comment }) => ({
        ...toRemark('line', comment),
        place: {
          commit: review.commit_id || pull.head,
          path,
          hunk,
          side: position > 0 ? 'right' : 'left',
          line: position || original_position || null,
          startLine: null,
        },
        isResolved: resolver !== null,
      }),
    );
  }

  async function discussion(pull: Pull): Promise<Discussion> {
    const general = await list(`issues/${pull.number}/comments`, SharedComment);
    const reviews = await reviewsOf(pull.number);
    const onLines: Remark[] = [];
    for (const review of reviews) onLines.push(...(await onLinesOf(pull, review)));
    const numberOf = ({ key }: Remark): number => Number(key.split('-')[1]);
    const remarks = [
      ...general.map((comment) => toRemark('comment', comment)),
      ...reviews.map((review) =>
        toRemark('review', { ...review, created_at: review.submitted_at }),
      ),
      ...inThreads(onLines.sort((one, other) => numberOf(one) - numberOf(other))),
    ];
    return { remarks, verdicts: reviews.flatMap(verdictOf), omissions: [] };
  }

  return {
    async check(): Promise<void> {
      await list('pulls?limit=1', GiteaPull);
    },
    async pulls(page): Promise<Pull[]> {
      const pulls = await list(`pulls?state=all&sort=oldest&${PAGE}&page=${page}`, GiteaPull);
      return pulls.map((pull) => ({ ...toPull(pull), base: pull.merge_base || pull.base.sha }));
    },
    discussion,
    profile: ({ login }) =>
      askForProfile(connection, `${site}/api/v1/users/${encodeURIComponent(login)}`),
  };
}
