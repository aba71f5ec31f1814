import type { DomainEvent, EventOf, EventType } from '../../../../models/contracts/events.ts';
import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { truncate } from '../../../../models/rules/reviews/descriptions.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import { now } from '../../../core/clock.ts';
import { type Transaction, unrestricted } from '../../../core/context.ts';
import { nextId } from '../../../core/ids.ts';
import { ownerOf } from '../../repositories/index.ts';
import { loadReview } from '../../reviews/index.ts';
import {
  type ActivityContent,
  addressedTo,
  callOffNews,
  commentNews,
  commentUpdateNews,
  commitNews,
  explainedMoveNews,
  jobNews,
  projectNews,
  reviewNews,
  updateNews,
  workflowNews,
} from './describe.ts';
import { jobAddressees } from './job-addressees.ts';
import { streamsFor } from './streams.ts';

const DESCRIPTION_LENGTH = 1000;
const NEWS_BY_NOBODY: EventType[] = ['review.updated', 'changes.submitted'];

async function submittedNews(
  tx: Transaction,
  { branch, count, changes }: EventOf<'changes.submitted'>['data'],
): Promise<ActivityContent[]> {
  // A push of more changes than the event lists would flood the streams, so it is one item.
  const isFlood = count > changes.length;
  const news: ActivityContent[] = [];
  for (const change of isFlood ? changes.slice(-1) : changes) {
    const owner = isFlood ? null : await ownerOf(tx, change);
    const behalfOf = owner === tx.actor.id ? null : owner;
    news.push(commitNews(change, { branch, count: isFlood ? count : 1, behalfOf }));
  }
  return news;
}

async function newsIn(tx: Transaction, event: DomainEvent): Promise<ActivityContent[]> {
  switch (event.type) {
    case 'review.added':
      return [reviewNews(event.data.review, event.data.review.draft ? 'drafted' : 'requested')];
    case 'review.updated': {
      const { review, cause, calledOff } = event.data;
      const news = [updateNews(review, cause), calledOff && callOffNews(review, calledOff)];
      return news.flatMap((one) => one ?? []);
    }
    case 'comment.added': {
      const { comment, quiet } = event.data;
      const moved = quiet && comment.context.review;
      return [
        moved ? explainedMoveNews(await loadReview(tx, moved), comment) : commentNews(comment),
      ];
    }
    case 'comment.updated': {
      const news = commentUpdateNews(event.data.comment, event.data.cause);
      return news ? [news] : [];
    }
    case 'changes.submitted':
      return submittedNews(tx, event.data);
    case 'job.added': {
      const { job } = event.data;
      return [addressedTo(jobNews(job, 'created'), await jobAddressees(tx, {}, job.values))];
    }
    case 'job.updated': {
      const { job, previous } = event.data;
      return [addressedTo(jobNews(job, 'modified'), await jobAddressees(tx, previous, job.values))];
    }
    case 'project.added':
      return [projectNews(event.data.project, 'created')];
    case 'project.updated':
      return [projectNews(event.data.project, 'updated')];
    case 'workflow.added':
      return workflowNews(event.data.workflow, 'created');
    case 'workflow.updated':
      return workflowNews(event.data.workflow, 'updated');
    case 'workflow.removed':
      return workflowNews(event.data.workflow, 'deleted');
    default:
      return [];
  }
}

/** A comment is as private as what it is on. */
async function projectsOf(
  tx: Transaction,
  news: ActivityContent,
  review: Review | null,
): Promise<Affected[]> {
  if (news.type !== 'comment' || news.details.job) return news.projects;
  if (review) return review.projects;
  const change = news.change === null ? null : await tx.db.changes.findOne({ id: news.change });
  if (change?.status === 'pending') {
    return change.review ? (await loadReview(tx, change.review)).projects : (change.holds ?? []);
  }
  // Only Git knows a commit's projects, and the news of the commit has already asked it.
  return (await tx.db.activity.findOne({ topic: news.topic, type: 'change' }))?.projects ?? [];
}

export async function log(
  tx: Transaction,
  user: string,
  told: ActivityContent,
  moreStreams: readonly string[] = [],
): Promise<Activity> {
  const review = told.details.review ? await loadReview(tx, told.details.review) : null;
  const news = { ...told, projects: await projectsOf(tx, told, review) };
  const activity: Activity = {
    ...news,
    id: await nextId(tx, 'activity'),
    user,
    description: truncate(news.description, DESCRIPTION_LENGTH),
    streams: [...new Set([...(await streamsFor(tx, user, news, review)), ...moreStreams])],
    time: now(),
  };
  await tx.db.activity.insert(activity);
  await tx.record({ type: 'activity.added', data: { activity } });
  return activity;
}

/** Activity follows from events, so no command has to remember it. */
export async function logActivity(acting: Transaction, event: DomainEvent): Promise<void> {
  const user = acting.actor.id ?? '';
  // Of what nobody did, an import is no news, but a test's result or a fetched commit is.
  if (user === '' && !NEWS_BY_NOBODY.includes(event.type)) return;
  if (acting.app.settings.activity.ignored_users.includes(user)) return;
  // An act can take its subject out of its own actor's sight, and a project can be brand new.
  const tx = unrestricted(
    event.type.startsWith('project.') ? await withFreshDirectory(acting) : acting,
  );
  for (const news of await newsIn(tx, event)) await log(tx, user, news);
}

/** The items about a deleted or redacted comment stay, but no longer quote it. */
export async function unquoteErased(tx: Transaction, event: DomainEvent): Promise<void> {
  if (!('comment' in event.data && event.data.comment.erased)) return;
  const { id } = event.data.comment;
  await tx.db.events.updateAll(
    { 'data.activity.details.comment': id },
    { $set: { 'data.activity.description': '' } },
  );
  const quoting = { 'details.comment': id, description: { $ne: '' } };
  for (const item of await tx.db.activity.find(quoting)) {
    const activity = { ...item, description: '' };
    await tx.db.activity.replace({ id: item.id }, activity);
    await tx.record({ type: 'activity.updated', data: { activity } });
  }
}
