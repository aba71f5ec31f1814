import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import type { ParticipantsReply } from '../../../../models/contracts/reviews/review-management.ts';
import type { Review, ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { bareId, isGroup } from '../../../../models/rules/people/principals.ts';
import { reviewersOf } from '../../../../models/rules/reviews/reviewers.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { route } from '../../../http/route.ts';
import { addChange, presentReview } from '../reviews/index.ts';
import { changeAuthor, describeReview, editTurns, refreshProjects, setDraft } from './details.ts';
import { dismissObjection } from './objections.ts';
import { obliterateReview } from './obliterate.ts';
import { editReviewers, joinReview, type ReviewerChange, setParticipation } from './reviewers.ts';

function one(ctx: Context, review: Review): { reviews: ReviewView[] } {
  return { reviews: [presentReview(ctx, review)] };
}

function inWords({ id, required }: Reviewer): string {
  if (!isGroup(id)) return required ? 'yes' : 'no';
  if (required === '1') return 'one';
  return required ? 'all' : 'none';
}

function participantsReply(ctx: Context, { review, retained }: ReviewerChange): ParticipantsReply {
  const view = presentReview(ctx, review);
  const byName = (wantsGroups: boolean): ParticipantsReply['participants']['users'] => {
    const entries = reviewersOf(review)
      .filter(({ id }) => isGroup(id) === wantsGroups)
      .map((reviewer) => [
        bareId(reviewer.id),
        { ...view.participantsData[reviewer.id], required: inWords(reviewer) },
      ]);
    return entries.length > 0 ? Object.fromEntries(entries) : [];
  };
  return {
    reviews: [view],
    participants: { users: byName(false), groups: byName(true) },
    retained,
  };
}

function isOneOf(reviewers: readonly Pick<Reviewer, 'id'>[]): (id: string) => boolean {
  return (id) => reviewers.some((reviewer) => reviewer.id.toLowerCase() === id.toLowerCase());
}

export const managementRoutes = [
  route('POST /reviews/:id/participants', async (ctx, { params, body }) =>
    participantsReply(ctx, await editReviewers(ctx, params.id, { set: body.participants })),
  ),

  route('PUT /reviews/:id/participants', async (ctx, { params, body }) => {
    const removes = (id: string): boolean => body.previous?.includes(id) ?? true;
    return participantsReply(
      ctx,
      await editReviewers(ctx, params.id, { set: body.participants, removes }),
    );
  }),

  route('DELETE /reviews/:id/participants', async (ctx, { params, body }) =>
    participantsReply(
      ctx,
      await editReviewers(ctx, params.id, { removes: isOneOf(body.participants) }),
    ),
  ),

  route('POST /reviews/:id/join', async (ctx, { params, body }) =>
    participantsReply(ctx, await joinReview(ctx, params.id, body.participants)),
  ),

  route('DELETE /reviews/:id/leave', async (ctx, { params, body }) => {
    const leavers = body.participants?.length ? body.participants : [{ id: signedIn(ctx.actor) }];
    return participantsReply(
      ctx,
      await editReviewers(ctx, params.id, { removes: isOneOf(leavers) }),
    );
  }),

  route('PATCH /reviews/:id/participation', async (ctx, { params, body }) =>
    one(ctx, await setParticipation(ctx, params.id, body)),
  ),

  route('PUT /reviews/:id/description', async (ctx, { params, body }) => {
    const review = await describeReview(ctx, params.id, body);
    return { ...one(ctx, review), description: review.description };
  }),

  route('PUT /reviews/:id/author', async (ctx, { params, body }) => {
    const review = await changeAuthor(ctx, params.id, body.author);
    return { ...one(ctx, review), author: review.author };
  }),

  route('POST /reviews/:id/dismiss', async (ctx, { params, body }) =>
    one(ctx, await dismissObjection(ctx, params.id, body)),
  ),

  route('PUT /reviews/:id/draft', async (ctx, { params, body }) =>
    one(ctx, await setDraft(ctx, params.id, body.draft)),
  ),

  route('PATCH /reviews/:id/turns', async (ctx, { params, body }) =>
    one(ctx, await editTurns(ctx, params.id, body)),
  ),

  route('POST /reviews/:id/appendchange', async (ctx, { params, body }) =>
    one(ctx, await addChange(ctx, params.id, body.changeId, 'append')),
  ),

  route('POST /reviews/:id/replacewithchange', async (ctx, { params, body }) =>
    one(ctx, await addChange(ctx, params.id, body.changeId, 'replace')),
  ),

  route('POST /reviews/:id/refreshProjects', async (ctx, { params }) =>
    presentReview(ctx, await refreshProjects(ctx, params.id)),
  ),

  route('DELETE /reviews/:id', async (ctx, { params }) =>
    one(ctx, await obliterateReview({ ...ctx, requestKey: null }, params.id)),
  ),
];
