import { z } from 'zod';
import { pathInBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import { addToCount } from '../../../core/counts.ts';
import { TooManyRequests } from '../../../core/errors.ts';
import { waitingThreads } from '../../../features/comments/index.ts';
import { findReview, loadReview, noteShownFiles } from '../../../features/reviews/index.ts';
import type { Agent } from '../agent.ts';
import type { News } from '../news.ts';
import { fitting, person, presentMessage } from '../replies.ts';
import { ReviewId, tool } from '../tool.ts';

/** Clients and proxies commonly give up on a request after a minute. */
const MAX_SECONDS = 50;
const MAX_WAITS = 20;
const MAX_EVENTS = 50;

const waitsByUser = new Map<string, number>();

type Item = Omit<News, 'cursor'>;

interface Wait {
  review?: number;
  after?: string;
  timeout_seconds?: number;
}

/** Null if the review is hidden, or what the news is about has been deleted. */
async function present(
  agent: Agent,
  { type, review: id, by, edit, ...item }: Item,
): Promise<object | null> {
  const { ctx } = agent;
  const review = await findReview(ctx, id);
  if (!review) return null;
  const event = {
    type,
    review: id,
    version: review.versions.length,
    state: review.state,
    by: by ? person(ctx, by) : undefined,
    edit,
  };
  if (item.message) {
    const message = await ctx.db.chatMessages.findOne({ id: item.message });
    return message && { ...event, message: presentMessage(ctx, message) };
  }
  if (!item.comment) return event;
  const comment = await ctx.db.comments.findOne({ id: item.comment });
  if (!comment) return null;
  const { file, rightLine, comment: parent, version } = comment.context;
  if (file && rightLine && version) await noteShownFiles(agent, review, [{ path: file, version }]);
  const place = {
    reply_to: parent,
    version,
    path: file && pathInBranch(review, file),
    line: rightLine ?? undefined,
  };
  return {
    ...event,
    assignee: comment.assignee,
    comment: { ...presentMessage(ctx, comment), ...place },
  };
}

/** For a caller who has no cursor to go on from: the assigned threads that wait for it. */
async function assignments(agent: Agent, review: number | undefined): Promise<object[]> {
  const roots = (await waitingThreads(agent.ctx, review)).slice(0, MAX_EVENTS);
  const events = roots.map(({ id, topic }) =>
    present(agent, {
      type: 'thread_assigned',
      review: reviewOfTopic(topic) ?? 0,
      comment: id,
      by: null,
    }),
  );
  return fitting((await Promise.all(events)).filter((event) => event !== null));
}

/** Of the news of any review, what is meant for the agent or is in a review that it takes part in. */
async function concerning({ ctx, id: agent }: Agent, all: News[]): Promise<News[]> {
  const ids = [...new Set(all.map(({ review }) => review))];
  const own = new Set(
    await ctx.db.reviews.distinct('id', { id: { $in: ids }, 'participants.id': agent }),
  );
  return all.filter(({ review, to }) => to === agent || own.has(review));
}

/** The events that fit a reply, and the cursor of the last, unless all of them fit. */
async function deliver(
  agent: Agent,
  items: News[],
): Promise<{ events: object[]; stoppedAt?: bigint }> {
  const presented: { cursor: string; event: object | null }[] = [];
  for (const item of items.slice(0, MAX_EVENTS)) {
    presented.push({ cursor: item.cursor.toString(), event: await present(agent, item) });
  }
  const page = fitting(presented);
  const stoppedAt = page.length < items.length ? items[page.length - 1]?.cursor : undefined;
  return { events: page.flatMap(({ event }) => event ?? []), stoppedAt };
}

async function wait(
  caller: Agent,
  { review, after, timeout_seconds = MAX_SECONDS }: Wait,
): Promise<object> {
  const { news, id } = caller;
  const matters = (item: News): boolean => item.by !== id && (!review || item.review === review);
  const now = await news.now();
  if (review) await loadReview(caller.ctx, review);
  let cursor = after ? BigInt(`0x${after}`) : now;
  const reply = (events: object[], more = {}): object => ({
    events,
    cursor: cursor.toString(16),
    ...more,
  });
  const assigned = after ? [] : await assignments(caller, review);
  if (assigned.length > 0) return reply(assigned);

  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), timeout_seconds * 1000);
  caller.signal.addEventListener('abort', () => over.abort());
  try {
    for (let isOpen = true; ; ) {
      const all = news.since(cursor);
      // A cursor from the future is that of another database, such as before a restore.
      if (!all || (after && BigInt(`0x${after}`) > now)) {
        cursor = await news.now();
        return reply(await assignments(await caller.renewed(), review), { missed_events: true });
      }
      cursor = all.at(-1)?.cursor ?? cursor;
      const items = all.filter(matters);
      if (items.length === 0) {
        if (!isOpen) return reply([]);
        isOpen = await news.next(matters, over.signal);
        continue;
      }
      // Rights may have been lost during the wait.
      const agent = await caller.renewed();
      if (review) await loadReview(agent.ctx, review);
      const { events, stoppedAt } = await deliver(
        agent,
        review ? items : await concerning(agent, items),
      );
      cursor = stoppedAt ?? cursor;
      if (events.length > 0 || over.signal.aborted) return reply(events);
    }
  } finally {
    clearTimeout(timer);
  }
}

export const waitTools = {
  wait_for_event: tool({
    description: `Wait for others to comment, chat, vote, add a version or assign you a thread, or for a test to finish. It returns no events after its timeout: call it again. With \`missed_events\`, read the reviews again.`,
    input: {
      review: ReviewId.optional().describe(
        'Left out, it is every review that you take part in or have a thread of',
      ),
      after: z
        .string()
        .regex(/^[\da-f]{1,24}$/)
        .optional()
        .describe(
          'The `cursor` of the last reply, or of get_review, so that nothing is missed. Left out, it starts from now, with your unanswered threads',
        ),
      timeout_seconds: z.number().min(0).max(MAX_SECONDS).optional(),
    },
    async run(agent, input): Promise<object> {
      if ((waitsByUser.get(agent.id) ?? 0) >= MAX_WAITS) {
        throw new TooManyRequests(
          `You are waiting ${MAX_WAITS} times at once. Leave out the review to wait for all of yours.`,
        );
      }
      addToCount(waitsByUser, agent.id, 1);
      return wait(agent, input).finally(() => addToCount(waitsByUser, agent.id, -1));
    },
  }),
};
