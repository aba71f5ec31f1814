import type { Activity } from '../../../models/contracts/activity.ts';
import type { DomainEvent, EventOf } from '../../../models/contracts/events.ts';
import { mentionsIn } from '../../../models/rules/comments.ts';
import { truncate } from '../../../models/rules/descriptions.ts';
import { signedIn } from '../../access/policy.ts';
import { now } from '../../core/clock.ts';
import type { Transaction } from '../../core/context.ts';
import { nextId } from '../../core/ids.ts';
import { ownerOf } from '../changes/index.ts';
import { loadReview } from '../reviews/index.ts';
import {
  commentNews,
  commentUpdateNews,
  commitNews,
  explainedMoveNews,
  type News,
  reviewNews,
  updateNews,
} from './describe.ts';

const DESCRIPTION_LENGTH = 1000;

async function submittedNews(
  tx: Transaction,
  { branch, count, changes }: EventOf<'changes.submitted'>['data'],
): Promise<News[]> {
  // A push of more changes than the event lists would flood the streams, so it is one item.
  const isFlood = count > changes.length;
  const news: News[] = [];
  for (const change of isFlood ? changes.slice(-1) : changes) {
    const owner = isFlood ? null : await ownerOf(tx, change);
    const behalfOf = owner === tx.actor.id ? null : owner;
    news.push(commitNews(change, { branch, count: isFlood ? count : 1, behalfOf }));
  }
  return news;
}

async function newsIn(tx: Transaction, event: DomainEvent): Promise<News[]> {
  switch (event.type) {
    case 'review.added':
      return [reviewNews(event.data.review, 'requested')];
    case 'review.updated': {
      const news = updateNews(event.data.review, event.data.cause);
      return news ? [news] : [];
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
    default:
      return [];
  }
}

async function mentionedIn(tx: Transaction, { description }: News): Promise<string[]> {
  const names = mentionsIn(description);
  if (names.length === 0) return [];
  const users = await tx.db.users.find({ id: { $in: names } }, { ignoreCase: true });
  return users.map(({ id }) => id);
}

async function streamsFor(tx: Transaction, user: string, news: News): Promise<string[]> {
  const actors = news.behalfOf ? [user, news.behalfOf] : [user];
  const review = news.details.review ? await loadReview(tx, news.details.review) : null;
  const participants = review?.participants.map(({ id }) => id) ?? [];
  const involved = new Set([...actors, ...participants, ...(await mentionedIn(tx, news))]);
  return [
    ...(review ? [`review-${review.id}`] : []),
    ...actors.map((id) => `user-${id}`),
    ...[...involved].map((id) => `personal-${id}`),
  ];
}

/** Activity follows from events, so no command has to remember it. */
export async function logActivity(tx: Transaction, event: DomainEvent): Promise<void> {
  for (const news of await newsIn(tx, event)) {
    const user = signedIn(tx.actor);
    const activity: Activity = {
      ...news,
      id: await nextId(tx, 'activity'),
      user,
      description: truncate(news.description, DESCRIPTION_LENGTH),
      streams: await streamsFor(tx, user, news),
      time: now(),
    };
    await tx.db.activity.insert(activity);
    await tx.record({ type: 'activity.added', data: { activity } });
  }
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
