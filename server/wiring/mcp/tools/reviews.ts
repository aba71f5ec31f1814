import { z } from 'zod';
import { Verdict } from '../../../../models/contracts/comments/drafts.ts';
import { ReviewState, type ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { loadReview, noteShownReview, presentReview } from '../../../features/reviews/index.ts';
import { fitting, PAGE_CHARACTERS, person, TITLE_CHARACTERS, untrusted } from '../replies.ts';
import { After, Positive, ReviewId, tool } from '../tool.ts';

const PAGE = 30;
const SIDE_CHARACTERS = 4000;

function summaryOf(ctx: Context, review: ReviewSummary): object {
  const { id, state, draft, pending, depot, branch, updated } = review;
  return {
    id,
    title: untrusted(splitDescription(review.description).title, TITLE_CHARACTERS),
    author: person(ctx, review.author),
    ...{ state, draft, committed: !pending, depot, branch, updated },
    tests: review.testStatus,
    unresolved_threads: review.unresolvedThreads,
    url: `${publicUrl(ctx.app.settings)}/reviews/${id}`,
  };
}

export const reviewTools = {
  list_reviews: tool({
    description: 'List reviews, newest first. Without `state`, it lists the open ones.',
    input: {
      state: ReviewState.optional(),
      mine: z.boolean().optional().describe('Only those that you take part in'),
      author: z.string().optional(),
      depot: z.string().optional().describe("A repository's name"),
      keywords: z.string().max(200).optional(),
      after: After,
    },
    async run(agent, { state, mine, author, ...rest }): Promise<object> {
      const query = {
        ...rest,
        ...(state ? { state: [state] } : { tab: 'opened' as const }),
        author: author ? [author] : undefined,
        authorparticipants: mine ? [agent.id] : undefined,
        max: PAGE,
        maxCount: PAGE,
      };
      const { reviews, lastSeen } = await agent.call('GET /reviews', { query });
      const next = reviews.length === PAGE ? lastSeen : undefined;
      return { reviews: reviews.map((review) => summaryOf(agent.ctx, review)), next };
    },
  }),

  get_review: tool({
    description:
      "Read a review's description, versions, reviewers, tests and requirements. Pass its `cursor` to wait_for_event to hear of all that happens later.",
    input: { review: ReviewId },
    async run(agent, { review: id }): Promise<object> {
      const { ctx, news } = agent;
      const cursor = await news.now();
      const stored = await loadReview(ctx, id);
      await noteShownReview(agent, stored);
      const review = presentReview(ctx, stored);
      const versions = review.versions.map(({ commit, user, time }, index) => ({
        version: index + 1,
        commit,
        by: person(ctx, user),
        time,
      }));
      const reviewers = review.participants
        .filter((user) => user !== review.author)
        .map((user) => ({
          ...person(ctx, user),
          up: review.upVotes.includes(user) || undefined,
          down: review.downVotes.includes(user) || undefined,
        }));
      const runs = review.testRuns.map(({ title, status, messages }) => ({
        status,
        test: untrusted([title, ...messages].join('\n')),
      }));
      const requirements = review.requirements.map(({ met, text }) => ({
        met,
        text: untrusted(text),
      }));
      return {
        ...summaryOf(ctx, review),
        description: untrusted(review.description, PAGE_CHARACTERS / 2),
        version: versions.length,
        versions: fitting(versions.reverse(), SIDE_CHARACTERS),
        reviewers: fitting(reviewers, SIDE_CHARACTERS),
        test_runs: fitting(runs, SIDE_CHARACTERS),
        requirements: fitting(requirements, SIDE_CHARACTERS),
        labels: review.labels,
        cursor: cursor.toString(16),
      };
    },
  }),

  search: tool({
    description: 'Find reviews, commits, comments, tickets, file names, projects and people.',
    input: { query: z.string().min(1).max(200) },
    turn: 'searches',
    async run(agent, { query: q }): Promise<object> {
      const { results, partial } = await agent.call('GET /search', { query: { q, max: 10 } });
      const found = results.map(({ kind, id, url, title, detail }) => ({
        kind,
        id,
        url,
        title: untrusted(title, TITLE_CHARACTERS),
        detail: untrusted(detail, TITLE_CHARACTERS),
      }));
      const shown = fitting(found);
      return { results: shown, partial: partial || shown.length < found.length };
    },
  }),

  finish_review: tool({
    description: 'Publish your draft comments with a summary and a verdict, all or none.',
    input: {
      review: ReviewId,
      verdict: Verdict,
      summary: z.string().optional().describe('In Markdown'),
      version: Positive.optional().describe(
        'The version that you read. A verdict other than `comment` needs it, and is refused if there is a newer one',
      ),
    },
    writes: true,
    async run(agent, { review: id, ...body }): Promise<object> {
      const { comments } = await agent.call('POST /drafts/:kind/:id/finish', {
        params: { kind: 'reviews', id },
        body,
      });
      return { published: comments.length, state: (await loadReview(agent.ctx, id)).state };
    },
  }),
};
