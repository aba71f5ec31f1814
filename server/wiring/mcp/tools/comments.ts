import { z } from 'zod';
import type { Comment, ContextInput } from '../../../../models/contracts/comments/comments.ts';
import type { NewDraft } from '../../../../models/contracts/comments/drafts.ts';
import { isResolved, type Thread, threadsOf } from '../../../../models/rules/comments/threads.ts';
import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import {
  commentsOn,
  loadComment,
  loadCommentTarget,
  placeComments,
} from '../../../features/comments/index.ts';
import { loadReview, noteShownFiles, versionMeant } from '../../../features/reviews/index.ts';
import type { Agent } from '../agent.ts';
import { fitting, PAGE_CHARACTERS, presentMessage, presentPosition } from '../replies.ts';
import { After, FilePath, Positive, ReviewId, tool } from '../tool.ts';

const PAGE = 50;
const LATEST_REPLIES = 3;

export const ThreadId = Positive.describe('The id of any comment of the thread');

const PLACE = {
  start_line: Positive.optional().describe('The first line of a range that ends at `line`'),
  version: Positive.optional().describe(
    'The version that your lines are from. The default is the one that you last read the file in',
  ),
  draft: z.boolean().optional().describe('Keep it unpublished until finish_review'),
};

export async function loadThread(ctx: Context, id: number): Promise<Thread & { review: number }> {
  const { topic } = await loadComment(ctx, id);
  const review = reviewOfTopic(topic);
  const thread = threadsOf(await commentsOn(ctx, topic)).find(({ root, replies }) =>
    [root, ...replies].some((comment) => comment.id === id),
  );
  if (!review || !thread) throw new NotFound(`Comment ${id} is not on a review.`);
  return { ...thread, review };
}

/** For each thread, its state and its place in the latest version. */
async function headsOf(agent: Agent, id: number, roots: Comment[]): Promise<{ thread: number }[]> {
  const { ctx } = agent;
  const review = await loadReview(ctx, id);
  const placed = await placeComments(ctx, await loadCommentTarget(ctx, `reviews/${id}`), roots);
  const version = review.versions.length;
  const files = placed.flatMap(({ position }) =>
    position?.rightLine || position?.leftLine ? { path: position.file, version } : [],
  );
  await noteShownFiles(agent, review, files);
  return placed.map((root) => ({
    thread: root.id,
    ...presentPosition(review, root.position),
    resolved: isResolved({ root }),
    task: root.taskState === 'comment' ? undefined : root.taskState,
    assignee: root.assignee,
  }));
}

/** The version that a comment's lines are from. A reply without a range stays on its thread's. */
async function versionFor(
  agent: Agent,
  id: number,
  context: ContextInput,
): Promise<number | undefined> {
  const { comment, file, startLine, rightLine, leftLine, version } = context;
  if (!(comment ? startLine : (rightLine ?? leftLine))) return version;
  const path = comment ? (await loadComment(agent.ctx, comment)).context.file : file;
  if (!path) return version;
  return versionMeant(agent, await loadReview(agent.ctx, id), { path, isOld: !rightLine, version });
}

async function post(
  agent: Agent,
  id: number,
  given: NewDraft & { context: ContextInput },
  isDraft = false,
): Promise<object> {
  const version = await versionFor(agent, id, given.context);
  const body = { ...given, context: { ...given.context, version } };
  if (isDraft) {
    const { drafts } = await agent.call('POST /drafts/:kind/:id', {
      params: { kind: 'reviews', id },
      body,
    });
    return { draft: drafts[0]?.id, version };
  }
  const { comments } = await agent.call('POST /reviews/:id/comments', {
    params: { id },
    query: {},
    body,
  });
  return { comment: comments[0]?.id, version };
}

function suggestionOf(replacement: string): string {
  const longest = Math.max(2, ...(replacement.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  const lines = replacement === '' || replacement.endsWith('\n') ? replacement : `${replacement}\n`;
  return `${fence}suggestion\n${lines}${fence}`;
}

export const commentTools = {
  list_threads: tool({
    description:
      "List a review's threads, oldest first, each with its first comment and latest replies. Lines are those of the latest version.",
    input: { review: ReviewId, include_resolved: z.boolean().optional(), after: After },
    turn: 'diffs',
    async run(agent, { review, include_resolved, after = 0 }): Promise<object> {
      const { ctx } = agent;
      const all = threadsOf(await commentsOn(ctx, `reviews/${review}`)).filter(
        (thread) => thread.root.id > after && (include_resolved || !isResolved(thread)),
      );
      const page = all.slice(0, PAGE);
      const heads = await headsOf(
        agent,
        review,
        page.map(({ root }) => root),
      );
      const threads = fitting(
        page.map(({ root, replies }, index) => ({
          ...heads[index],
          total_comments: replies.length + 1,
          comments: [root, ...replies.slice(-LATEST_REPLIES)].map((one) =>
            presentMessage(ctx, one),
          ),
        })),
      );
      return { threads, next: threads.length < all.length ? threads.at(-1)?.thread : undefined };
    },
  }),

  get_thread: tool({
    description: 'Read all the comments of a thread, a page at a time.',
    input: { thread: ThreadId, after: After },
    turn: 'diffs',
    async run(agent, { thread, after = 0 }): Promise<object> {
      const { ctx } = agent;
      const { review, root, replies } = await loadThread(ctx, thread);
      const all = [root, ...replies].filter(({ id }) => id > after);
      const comments = fitting(all.map((one) => presentMessage(ctx, one, PAGE_CHARACTERS)));
      const [head] = await headsOf(agent, review, [root]);
      return {
        review,
        ...head,
        comments,
        next: comments.length < all.length ? comments.at(-1)?.id : undefined,
      };
    },
  }),

  add_comment: tool({
    description: 'Comment on a review, on one of its files or lines, or in reply to a comment.',
    input: {
      review: ReviewId,
      body: z.string().describe('In Markdown'),
      path: FilePath.optional(),
      line: Positive.optional().describe("A line of the file's new text"),
      removed_line: Positive.optional().describe(
        'In place of `line`: a line of the old text, in a diff without `since`',
      ),
      reply_to: Positive.optional().describe("A comment's id"),
      task: z.boolean().optional().describe('Flag it as something that must be done'),
      ...PLACE,
    },
    writes: true,
    run(
      agent,
      { review, body, path, line, removed_line, reply_to, task, start_line, version, draft },
    ): Promise<object> {
      const context = {
        file: path,
        rightLine: line,
        leftLine: removed_line,
        startLine: start_line,
        comment: reply_to,
        version,
      };
      return post(agent, review, { body, context, taskState: task ? 'open' : undefined }, draft);
    },
  }),

  suggest_change: tool({
    description:
      "Suggest new text for some lines, which the review's author can apply with a click.",
    input: {
      review: ReviewId,
      path: FilePath,
      line: Positive.describe('The last line to replace'),
      replacement: z.string().describe('Whole lines. Empty to delete them'),
      body: z.string().optional().describe('Why, in Markdown'),
      ...PLACE,
    },
    writes: true,
    run(
      agent,
      { review, path, line, replacement, body = '', start_line, version, draft },
    ): Promise<object> {
      const context = { file: path, rightLine: line, startLine: start_line, version };
      return post(
        agent,
        review,
        { body: `${body}\n\n${suggestionOf(replacement)}`.trim(), context },
        draft,
      );
    },
  }),

  resolve_thread: tool({
    description: 'Resolve a thread, or reopen it.',
    input: { thread: ThreadId, reopen: z.boolean().optional() },
    writes: true,
    async run(agent, { thread, reopen }): Promise<object> {
      const { id } = (await loadThread(agent.ctx, thread)).root;
      await agent.call(`POST /comments/:id/${reopen ? 'reopen' : 'archive'}`, { params: { id } });
      return { thread: id, resolved: !reopen };
    },
  }),

  read_chat: tool({
    description: "Read the chat of a review's editor, newest first.",
    input: { review: ReviewId, after: After },
    async run(agent, { review: id, after }): Promise<object> {
      const all = (
        await agent.call('GET /reviews/:id/chat', {
          params: { id },
          query: { after, max: PAGE + 1 },
        })
      ).messages;
      const messages = fitting(
        all.slice(0, PAGE).map((one) => presentMessage(agent.ctx, one, PAGE_CHARACTERS)),
      );
      return { messages, next: messages.length < all.length ? messages.at(-1)?.id : undefined };
    },
  }),

  send_chat: tool({
    description:
      "Write to the people in a review's editor. It starts no thread, and sends no mail.",
    input: { review: ReviewId, body: z.string() },
    writes: true,
    async run(agent, { review: id, body }): Promise<object> {
      const { message } = await agent.call('POST /reviews/:id/chat', {
        params: { id },
        body: { body },
      });
      return { message: message.id };
    },
  }),
};
