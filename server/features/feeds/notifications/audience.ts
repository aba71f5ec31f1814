// Who is concerned by an activity item, and why.

import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { mentionsIn } from '../../../../models/rules/comments/mentions.ts';
import type { NoticeKind, Relation } from '../../../../models/rules/feeds/notifications.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { moderatedPlaces, projectsIn } from '../../../../models/rules/people/projects.ts';
import type { Context } from '../../../core/context.ts';
import { usersOfJob } from '../../jobs/index.ts';
import { followersOf } from '../../people/index.ts';
import { loadChange, ownerOf } from '../../repositories/index.ts';
import { resolveMentions } from '../../reviews/index.ts';

export interface NotificationSource {
  item: Activity;
  kind: NoticeKind;
  review: Review | null;
}

export type RecipientGroup = [principals: readonly string[], tie: Relation];

function participants({ review }: NotificationSource): RecipientGroup[] {
  if (!review) return [];
  const reviewers = review.participants.map(({ id }) => id).filter((id) => id !== review.author);
  return [
    [[review.author], 'is_author'],
    [reviewers, 'is_reviewer'],
  ];
}

async function mentioned(
  ctx: Context,
  { item }: NotificationSource,
  text: string,
): Promise<RecipientGroup> {
  const found = await resolveMentions(ctx, item, mentionsIn(text));
  return [found.map(({ id }) => id), 'mentioned'];
}

function moderators({ actor }: Context, projects: Activity['projects']): RecipientGroup {
  const places = moderatedPlaces(actor.directory, projects);
  return [places.flatMap(({ branch }) => branch.moderators), 'is_moderator'];
}

/** The projects, and the actor's groups, that have asked for this kind of mail. */
async function teams(
  ctx: Context,
  { item, kind }: NotificationSource,
  actorId: string,
): Promise<RecipientGroup[]> {
  const { directory } = ctx.actor;
  const isCommit = kind === 'review_changelist_commit';
  const flag = isCommit ? 'change_email_project_users' : 'review_email_project_members';
  const projects = projectsIn(directory, item.projects).filter(
    ({ emailFlags }) => emailFlags[flag],
  );
  const groups = directory
    .groupsOf(actorId)
    .filter((id) => directory.groups.get(id)?.emailFlags[isCommit ? 'commits' : 'reviews']);

  const concerns: RecipientGroup[] = [
    [[...projects.flatMap(({ members }) => members), ...groups.map(asPrincipal)], 'is_member'],
    moderators(
      ctx,
      item.projects.filter(({ id }) => projects.some((project) => project.id === id)),
    ),
  ];
  for (const { id } of isCommit ? projects : []) {
    concerns.push([await followersOf(ctx, { type: 'project', id }), 'subscribed']);
  }
  return concerns;
}

async function ownersOf(ctx: Context, { change, details }: Activity): Promise<string[]> {
  if (details.job) return usersOfJob(ctx, details.job);
  const owner = change === null ? null : await ownerOf(ctx, await loadChange(ctx, change));
  return owner ? [owner] : [];
}

/** Outside a review, a comment is for whoever made its subject and those who commented before. */
async function discussants(ctx: Context, { item }: NotificationSource): Promise<RecipientGroup[]> {
  const earlier = { topic: item.topic as Topic, id: { $lte: item.details.comment } };
  return [
    [await ownersOf(ctx, item), 'is_author'],
    [await ctx.db.comments.distinct('user', earlier), 'is_reviewer'],
  ];
}

async function ofComment(ctx: Context, occasion: NotificationSource): Promise<RecipientGroup[]> {
  const { item, kind, review } = occasion;
  const comment = await ctx.db.comments.findOne({ id: item.details.comment });
  if (!comment || comment.erased) return [];
  if (kind === 'review_comment_liked') return [[[comment.user], 'is_commenter']];

  const { comment: answered } = comment.context;
  const parent = answered ? await ctx.db.comments.findOne({ id: answered }) : null;
  const tie = parent?.user === review?.author ? 'is_author' : 'is_reviewer';
  return [
    ...(review ? participants(occasion) : await discussants(ctx, occasion)),
    [parent ? [parent.user] : [], tie],
    await mentioned(ctx, occasion, comment.body),
  ];
}

export async function audienceOf(
  ctx: Context,
  occasion: NotificationSource,
): Promise<RecipientGroup[]> {
  const { item, kind, review } = occasion;
  switch (kind) {
    case 'addressed':
      return [[item.details.addressees ?? [], 'mentioned']];
    case 'review_new':
      return [
        ...participants(occasion),
        ...(await teams(ctx, occasion, review?.author ?? item.user)),
      ];
    case 'review_files':
      return [...participants(occasion), moderators(ctx, item.projects)];
    case 'review_changelist_commit':
      return [
        ...participants(occasion),
        ...(await teams(ctx, occasion, item.user)),
        await mentioned(ctx, occasion, item.description),
      ];
    case 'review_join_leave':
      return [...participants(occasion), [item.details.removed ?? [], 'is_reviewer']];
    case 'review_state':
      return [
        ...participants(occasion),
        await mentioned(ctx, occasion, item.details.comment ? item.description : ''),
      ];
    case 'review_tests':
    case 'review_vote':
      return participants(occasion);
    default:
      return ofComment(ctx, occasion);
  }
}
