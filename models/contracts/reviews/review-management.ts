import { z } from 'zod';
import { Names, ReviewersInput } from '../people/principals.ts';
import {
  blankable,
  type CallTable,
  EmptyMap,
  Flag,
  forSwarm,
  Id,
  IdParams,
  MultilineText,
} from '../primitives.ts';
import { OneReview } from './review-calls.ts';
import { ParticipantData, ReviewView } from './reviews.ts';

export const DescriptionEdit = z.object({
  description: MultilineText.refine((text) => text.trim() !== '', 'Must not be empty.'),
  /** Rewords the pending change of the head version too, if it is the caller's. */
  updateOriginalChangelist: blankable(Flag),
  /** The words that the caller began from. The edit is refused if they have changed since. */
  previous: MultilineText.optional(),
});
export type DescriptionEdit = z.infer<typeof DescriptionEdit>;

export const Participation = z.object({
  required: Flag.optional(),
  notificationsDisabled: Flag.optional(),
});
export type Participation = z.infer<typeof Participation>;

export const TurnEdit = z.object({ add: Names.optional(), remove: Names.optional() });
export type TurnEdit = z.infer<typeof TurnEdit>;

const ByName = z.union([
  EmptyMap,
  z.record(
    z.string(),
    ParticipantData.extend({ required: z.enum(['yes', 'no', 'all', 'one', 'none']) }),
  ),
]);

export const ParticipantsReply = OneReview.extend({
  participants: z.object({ users: ByName, groups: ByName }),
  /** The reviewers whom a project retains, and who were therefore not removed or made optional. */
  retained: z.array(z.string()),
});
export type ParticipantsReply = z.infer<typeof ParticipantsReply>;

const reviewers = {
  params: IdParams,
  body: z.object({ participants: ReviewersInput }),
  reply: ParticipantsReply,
};
const oneself = { ...reviewers, body: z.object({ participants: ReviewersInput.optional() }) };
const addChange = { params: IdParams, body: z.object({ changeId: Id }), reply: OneReview };

export const reviewManagementCalls = {
  'POST /reviews/:id/participants': { summary: 'Add reviewers', ...reviewers },
  'PUT /reviews/:id/participants': {
    summary: 'Replace the reviewers',
    ...reviewers,
    body: reviewers.body.extend({
      /** The reviewers that the caller saw. Any others have joined since, and stay. */
      previous: Names.optional(),
    }),
  },
  'DELETE /reviews/:id/participants': { summary: 'Remove reviewers', ...reviewers },
  'POST /reviews/:id/join': { summary: 'Join a review', ...oneself },
  'DELETE /reviews/:id/leave': { summary: 'Leave a review', ...oneself },
  'PATCH /reviews/:id/participation': {
    summary: 'Make your vote required or optional, or turn your notifications off or on',
    params: IdParams,
    body: Participation,
    reply: OneReview,
  },
  'PUT /reviews/:id/description': {
    summary: 'Reword a review',
    params: IdParams,
    body: DescriptionEdit,
    reply: OneReview.extend({
      description: z.string(),
      'description-markdown': forSwarm(z.string()),
    }),
  },
  'PUT /reviews/:id/author': {
    summary: 'Give a review another author',
    params: IdParams,
    body: z.object({ author: z.string().trim().min(1, 'Choose an author.') }),
    reply: OneReview.extend({ author: z.string() }),
  },
  'POST /reviews/:id/dismiss': {
    summary: 'Dismiss the objection of a reviewer who is no longer required',
    internal: true,
    params: IdParams,
    body: z.object({
      user: z.string(),
      reason: z.string().trim().min(1, 'Give a reason.').max(1000),
    }),
    reply: OneReview,
  },
  'PUT /reviews/:id/draft': {
    summary: 'Make a review a draft, or say that it is ready',
    params: IdParams,
    body: z.object({ draft: Flag }),
    reply: OneReview,
  },
  'PATCH /reviews/:id/turns': {
    summary: 'Change whose turn it is',
    params: IdParams,
    body: TurnEdit,
    reply: OneReview,
  },
  'POST /reviews/:id/appendchange': {
    summary: "Make a version of a review's files together with those of a pending change",
    ...addChange,
  },
  'POST /reviews/:id/replacewithchange': {
    summary: 'Make a change the next version of a review',
    ...addChange,
  },
  'POST /reviews/:id/refreshProjects': {
    summary: 'Work out again which projects a review touches',
    params: IdParams,
    reply: ReviewView,
  },
  'POST /reviews/:id/autocommit': {
    summary: 'Have the latest version committed as soon as nothing stands in its way',
    params: IdParams,
    body: z.object({ version: blankable(Id) }),
    reply: OneReview,
  },
  'DELETE /reviews/:id/autocommit': {
    summary: 'Call off the commit that waits for a review to be ready',
    params: IdParams,
    reply: OneReview,
  },
  'DELETE /reviews/:id': {
    summary: 'Erase a review with its versions, comments and activity',
    params: IdParams,
    reply: OneReview,
  },
} satisfies CallTable;
