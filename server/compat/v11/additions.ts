// The keys and messages that Swarm's replies have beyond Waggle's own. Some are costly, so a caller
// that has no use for them says `Prefer: return=minimal`, as the app does.

import type { RunEdit, TestRunView } from '../../../models/contracts/automation/test-runs.ts';
import type { CallInput, CallName, CallReply } from '../../../models/contracts/calls.ts';
import type { CommentView } from '../../../models/contracts/comments/comments.ts';
import type { ActivityPage } from '../../../models/contracts/feeds/activity.ts';
import type { UserView } from '../../../models/contracts/people/users.ts';
import type { ParticipantsReply } from '../../../models/contracts/reviews/review-management.ts';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { type ActivitySearch, countActivity } from '../../features/feeds/index.ts';
import { ReplyWithMessages } from '../../http/dialects.ts';
import type { Context, Route } from '../../http/route.ts';
import { asHtml } from '../shared/markdown.ts';
import { nameOf } from '../shared/native.ts';
import { swarmActivity, swarmComment, swarmUser, withRunIds } from '../shared/shapes.ts';
import { changeFiles, reviewFiles } from './files.ts';

type Addition<Name extends CallName> = (
  reply: CallReply<Name>,
  ctx: Context,
  input: CallInput<Name>,
) => unknown;

async function wholeReviews(reply: { reviews: ReviewView[] }, ctx: Context): Promise<object> {
  const whole = async (review: ReviewView): Promise<ReviewView> => ({
    ...(await withRunIds(ctx, review)),
    'description-markdown': asHtml(review.description),
  });
  return { reviews: await Promise.all(reply.reviews.map(whole)) };
}

function withRetained(reply: ParticipantsReply): unknown {
  if (reply.retained.length === 0) return reply;
  const retained = `A project keeps these reviewers as they are: ${reply.retained.join(', ')}.`;
  return new ReplyWithMessages(reply, { combinedReviewers: { retained } });
}

function wholeComments(reply: { comments: CommentView[] }): object {
  return { ...reply, comments: reply.comments.map(swarmComment) };
}

function wholeUsers({ users }: { users: UserView[] }): object {
  return { users: users.map(swarmUser) };
}

export async function wholeActivity(
  page: ActivityPage,
  ctx: Context,
  search: ActivitySearch,
): Promise<object> {
  const totalCount = await countActivity(ctx, search);
  return { ...page, activity: page.activity.map(swarmActivity), totalCount };
}

/** Only a token's hash is stored, so the token is echoed only to the caller who chose it. */
export function withUuid({ testruns }: { testruns: TestRunView[] }, { uuid }: RunEdit): object {
  return { testruns: testruns.map((run) => ({ ...run, uuid })) };
}

const ADDITIONS: { [Name in CallName]?: Addition<Name> } = {
  'DELETE /session': (reply) =>
    new ReplyWithMessages(reply, [{ code: 200, text: 'You are logged out.' }]),

  'POST /reviews': wholeReviews,
  'GET /reviews/:id': wholeReviews,
  'POST /reviews/:id/appendchange': wholeReviews,
  'POST /reviews/:id/replacewithchange': wholeReviews,
  'PUT /reviews/:id/description': (reply) => ({
    ...reply,
    'description-markdown': asHtml(reply.description),
  }),
  'DELETE /reviews/:id': (reply, _ctx, { params }) =>
    new ReplyWithMessages(reply, [
      { code: 'review-obliterated', text: `Review ${params.id} has been obliterated.` },
    ]),
  'POST /reviews/:id/participants': withRetained,
  'PUT /reviews/:id/participants': withRetained,
  'DELETE /reviews/:id/participants': withRetained,
  'POST /reviews/:id/join': withRetained,
  'DELETE /reviews/:id/leave': withRetained,
  'GET /reviews/:id/files': (list, ctx, { params, query }) =>
    reviewFiles(ctx, list, params.id, query),
  'GET /changes/:id/files': (list, ctx, { params }) => changeFiles(ctx, list, params.id),

  'GET /comments/:kind/:id': wholeComments,
  'POST /comments/:kind/:id': wholeComments,
  'GET /comments/:id': wholeComments,
  'POST /comments/:id/edit': wholeComments,

  'GET /activity': (page, ctx, { query }) => wholeActivity(page, ctx, query),
  'GET /reviews/:id/activity': (page, ctx, { params }) =>
    wholeActivity(page, ctx, { stream: `review-${params.id}` }),

  'GET /users': wholeUsers,
  'GET /users/:id': wholeUsers,

  'POST /reviews/:id/testruns': (reply, _ctx, { body }) => withUuid(reply, body),
  'PATCH /reviews/:id/testruns/:run': (reply, _ctx, { body }) => withUuid(reply, body),
  'DELETE /workflows/:id': (_reply, _ctx, { params }) =>
    new ReplyWithMessages(null, [`Workflow ${params.id} is deleted.`]),
  'DELETE /testdefinitions/:id': (_reply, _ctx, { params }) =>
    new ReplyWithMessages(null, [`Test definition ${params.id} is deleted.`]),
};

export function withAdditions(route: Route): Route {
  const add = ADDITIONS[nameOf(route) as CallName];
  if (!add) return route;
  return {
    ...route,
    async handle(ctx, input, exchange): Promise<unknown> {
      const reply = await route.handle(ctx, input, exchange);
      const isMinimal = exchange.request.get('Prefer')?.includes('return=minimal');
      return isMinimal ? reply : add(reply as never, ctx, input);
    },
  };
}
