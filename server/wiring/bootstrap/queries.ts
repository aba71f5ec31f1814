import type {
  ReviewBootstrap,
  ShownVersions,
} from '../../../models/contracts/reviews/bootstrap.ts';
import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import { EVERYTHING } from '../../../models/rules/reviews/review-page.ts';
import { lastVersionToRead } from '../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../core/context.ts';
import type { RoomDefinition } from '../../core/live.ts';
import { findingRooms } from '../../features/automation/index.ts';
import { draftRooms, topicRooms } from '../../features/comments/index.ts';
import {
  listProjects,
  listUsers,
  presentProject,
  presentUser,
} from '../../features/people/index.ts';
import { openDepot, presentFiles } from '../../features/repositories/index.ts';
import {
  filesBetween,
  linkedJobs,
  loadMessageFile,
  loadOwnPreferences,
  loadReview,
} from '../../features/reviews/index.ts';
import { loadFirstDiffs } from './first-diffs.ts';

async function snapshotOf<Snapshot>(
  ctx: Context,
  room: RoomDefinition<Snapshot>,
  key: string,
): Promise<Snapshot> {
  await room.admit(ctx, key);
  return room.snapshot(ctx, key);
}

async function loadTalk(
  ctx: Context,
  { id, author, participants }: Review,
  version: number,
): Promise<Pick<ReviewBootstrap, 'rooms' | 'users'>> {
  const [review, own, findings] = await Promise.all([
    snapshotOf(ctx, topicRooms.review, `${id}`),
    snapshotOf(ctx, draftRooms.desk, `reviews/${id}`),
    snapshotOf(ctx, findingRooms.findings, `${id}/${version}`),
  ]);
  const named = [ctx.actor.id ?? author, author, ...participants.map((one) => one.id)];
  const ids = [...new Set([...named, ...review.comments.map(({ user }) => user)])];
  return {
    rooms: {
      [`review:${id}`]: review,
      [`desk:reviews/${id}`]: own,
      [`findings:${id}/${version}`]: findings,
    },
    users: (await listUsers(ctx, { ids })).map((user) => presentUser(ctx.actor, user)),
  };
}

async function loadCode(
  ctx: Context,
  review: Review,
  versions: ShownVersions,
): Promise<Pick<ReviewBootstrap, 'listing' | 'diffs'>> {
  const [files, { depot }, preferences] = await Promise.all([
    filesBetween(ctx, review, versions),
    openDepot(ctx, review.depot),
    loadOwnPreferences(ctx),
  ]);
  const listing = presentFiles(ctx, review, files, EVERYTHING);
  const diffs = await loadFirstDiffs(ctx, depot, listing.files, preferences.ignore_whitespace);
  return { listing, diffs };
}

export async function loadReviewBootstrap(
  ctx: Context,
  id: number,
  { from, to }: Partial<ShownVersions> = {},
): Promise<ReviewBootstrap> {
  const review = await loadReview(ctx, id);
  const versions = { from, to: to ?? lastVersionToRead(review) };
  const [talk, code, message, jobs] = await Promise.all([
    loadTalk(ctx, review, versions.to),
    loadCode(ctx, review, versions),
    loadMessageFile(ctx, review, versions),
    linkedJobs(ctx, id),
  ]);
  const projects = listProjects(ctx)
    .filter((project) => review.projects.some((one) => one.id === project.id))
    .map((project) => presentProject(ctx, project));
  return { review: id, depot: review.depot, versions, ...talk, ...code, message, projects, jobs };
}
