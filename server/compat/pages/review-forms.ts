import { z } from 'zod';
import {
  groupPrincipal,
  Names,
  RequirementInput,
  type Reviewer,
} from '../../../models/contracts/people/principals.ts';
import {
  blankable,
  Flag,
  Id,
  IdParams,
  MultilineText,
} from '../../../models/contracts/primitives.ts';
import { TransitionInput, VoteInput } from '../../../models/contracts/reviews/review-calls.ts';
import { DescriptionEdit } from '../../../models/contracts/reviews/review-management.ts';
import { AddMode, type Review } from '../../../models/contracts/reviews/reviews.ts';
import { Forbidden, invalidField } from '../../core/errors.ts';
import {
  addChange,
  castVote,
  changeAuthor,
  checkNoneRetained,
  describeReview,
  editReview,
  editReviewers,
  joinReview,
  loadReview,
  moveReview,
  presentReview,
  requestReview,
  setParticipation,
} from '../../features/reviews/index.ts';
import { type Context, routeWith } from '../../http/route.ts';

const ReviewerParams = IdParams.extend({ reviewer: z.string() });

const ReviewersForm = z.object({
  reviewers: Names.default([]),
  requiredReviewers: Names.default([]),
  reviewerQuorum: z
    .preprocess(
      (map) => (Array.isArray(map) && map.length === 0 ? {} : map),
      z.record(z.string(), Flag),
    )
    .default({}),
});

function reviewersIn(form: z.infer<typeof ReviewersForm>): Reviewer[] {
  const quorums = Object.entries(form.reviewerQuorum).filter(([, isOn]) => isOn);
  const ofOne = quorums.map(([group]) => groupPrincipal(group));
  return [...form.reviewers, ...form.requiredReviewers, ...ofOne].map((id) => ({
    id,
    required: ofOne.includes(id) ? '1' : form.requiredReviewers.includes(id),
  }));
}

function formReply(ctx: Context, review: Review): object {
  const view = presentReview(ctx, review);
  const { transitions, canEditReviewers, canEditAuthor } = view;
  return {
    isValid: true,
    messages: [],
    review: view,
    transitions,
    canEditReviewers,
    canEditAuthor,
  };
}

export const reviewFormRoutes = [
  routeWith(
    'POST /reviews/add',
    {
      summary: 'Request a review of a change, or add the change to the review `id`',
      body: z.object({ change: Id, id: blankable(Id), mode: blankable(AddMode) }),
    },
    async (ctx, { body: { change, id, mode = 'replace' } }) => {
      const review = await (id ? addChange(ctx, id, change, mode) : requestReview(ctx, { change }));
      return { isValid: true, id: review.id };
    },
  ),

  routeWith(
    'POST /reviews/:id',
    {
      summary: 'Join a review, or reword it',
      params: IdParams,
      body: DescriptionEdit.partial().extend({ join: blankable(z.string()) }),
    },
    async (ctx, { params: { id }, body: { join, description, ...edit } }) => {
      if (join !== undefined && join !== ctx.actor.id)
        throw new Forbidden('You can join only as yourself.');
      if (description === undefined) {
        if (join === undefined) throw invalidField('description', 'Is required, unless you join.');
        return formReply(ctx, (await joinReview(ctx, id)).review);
      }
      if (join !== undefined)
        throw invalidField('join', 'Join and edit the description in two calls.');
      return formReply(ctx, await describeReview(ctx, id, { ...edit, description }));
    },
  ),

  routeWith(
    'POST /reviews/:id/author',
    {
      summary: 'Give a review another author',
      params: IdParams,
      body: z.object({ user: z.string().trim().min(1) }),
    },
    async (ctx, { params, body }) => formReply(ctx, await changeAuthor(ctx, params.id, body.user)),
  ),

  routeWith(
    'POST /reviews/:id/reviewers',
    { summary: 'Replace the reviewers', params: IdParams, body: ReviewersForm },
    async (ctx, { params, body }) =>
      formReply(ctx, await editReview(ctx, params.id, { reviewers: () => reviewersIn(body) })),
  ),

  routeWith(
    'DELETE /reviews/:id/reviewers/:reviewer',
    { summary: 'Take a reviewer off a review', params: ReviewerParams },
    async (ctx, { params: { id, reviewer } }) => {
      const { author, participants } = await loadReview(ctx, id);
      const named = (name: string): string | undefined =>
        participants.find((one) => one.id.toLowerCase() === name.toLowerCase())?.id;
      // A group may be named without its prefix, but a user of that name takes precedence.
      const leaver = named(reviewer) ?? named(groupPrincipal(reviewer));
      if (leaver === author) throw invalidField('reviewer', 'The author cannot leave a review.');
      const staffed = await editReviewers(ctx, id, { removes: (one) => one === leaver });
      return formReply(ctx, checkNoneRetained('reviewer', staffed));
    },
  ),

  routeWith(
    'PATCH /reviews/:id/reviewers/:reviewer',
    {
      summary: 'Make a vote required or optional, or turn your notifications off or on',
      params: ReviewerParams,
      body: z.object({
        required: RequirementInput.optional(),
        notificationsDisabled: Flag.optional(),
      }),
    },
    async (ctx, { params: { id, reviewer }, body: { required, notificationsDisabled } }) => {
      if (reviewer === ctx.actor.id) {
        const own = { required: required && true, notificationsDisabled };
        return formReply(ctx, await setParticipation(ctx, id, own));
      }
      if (notificationsDisabled !== undefined) {
        throw new Forbidden('You can turn off only your own notifications.');
      }
      if (required === undefined) throw invalidField('required', 'Is required.');
      return formReply(
        ctx,
        checkNoneRetained(
          'reviewer',
          await editReviewers(ctx, id, { set: [{ id: reviewer, required }] }),
        ),
      );
    },
  ),

  routeWith(
    'POST /reviews/:id/vote/:vote',
    {
      summary: 'Vote on a review',
      params: IdParams.extend({ vote: VoteInput.shape.vote }),
      body: z.object({ user: blankable(z.string()), version: VoteInput.shape.version }),
    },
    async (ctx, { params, body }) => {
      if (body.user !== undefined && body.user !== ctx.actor.id) {
        throw new Forbidden('You can vote only as yourself.');
      }
      const review = await castVote(ctx, params.id, { vote: params.vote, version: body.version });
      if (review.author === ctx.actor.id && params.vote !== 'clear') {
        throw invalidField('vote', 'The author of a review has no vote on it.');
      }
      return formReply(ctx, review);
    },
  ),

  routeWith(
    'POST /reviews/:id/transition',
    {
      summary: 'Move a review to another state, or commit it',
      params: IdParams,
      body: TransitionInput.pick({ jobs: true, fixStatus: true, cleanup: true }).extend({
        state: TransitionInput.shape.transition,
        description: MultilineText.optional(),
      }),
    },
    async (ctx, { params, body: { state, description, ...choices } }) => {
      // A missing description defaults to the review's. An empty one must not get that default.
      if ((state === 'approved:commit' || state === 'committed') && description?.trim() === '') {
        throw invalidField('description', 'A commit needs a description.');
      }
      const input = { ...choices, transition: state, text: description };
      return formReply(ctx, await moveReview(ctx, params.id, input));
    },
  ),
];
