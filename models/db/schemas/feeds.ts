import { z } from 'zod';
import { type Comment, Topic } from '../../contracts/comments/comments.ts';
import { Activity } from '../../contracts/feeds/activity.ts';
import { AuditEntry } from '../../contracts/feeds/audit.ts';
import { ReviewFacts } from '../../contracts/feeds/insights.ts';
import { type Grid, InboxItem } from '../../contracts/feeds/notifications.ts';
import {
  DisplayLink,
  Placement,
  WallBranch,
  WallLayout,
  WallReview,
} from '../../contracts/feeds/wall.ts';
import { Delivery, Webhook } from '../../contracts/feeds/webhooks.ts';
import { Affected } from '../../contracts/people/projects.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { DAY } from '../../rules/durations.ts';
import type { Fact } from '../../rules/facts.ts';
import { termsOf } from '../../rules/feeds/search-terms.ts';
import { collection, hotCollection, SPARSE, UNIQUE } from './collection.ts';

/** The choices of a user, or of a group's mailing list. */
const NotificationChoices = z.object({
  principal: z.string(),
  choices: z.custom<Grid<boolean>>(),
  mail: z.boolean(),
  digest: z.boolean(),
  /** The day of the last daily mail, counted from the epoch. */
  digestDay: z.int(),
  /** The secret in the unsubscribe links of a user's mails. It grants nothing else. */
  key: z.string(),
});
export type NotificationChoices = z.infer<typeof NotificationChoices>;

const InboxRow = z.object({ user: z.string(), id: z.int(), item: InboxItem, at: z.date() });

/** The activity of one person's comments on one review, which will be mailed together. */
const CommentBatch = z.object({
  user: z.string(),
  review: z.int(),
  items: z.array(z.int()),
  due: z.date(),
});
export type CommentBatch = z.infer<typeof CommentBatch>;

const StoredWebhook = Webhook.extend({
  /** Encrypted. */
  sealed: z.object({ url: z.string(), headers: z.string(), secret: z.string() }),
});
export type StoredWebhook = z.infer<typeof StoredWebhook>;

/** What a webhook message is about. That decides who may receive it, and what erases it. */
const Origin = z.object({
  depot: z.string().nullable(),
  projects: z.array(Affected),
  review: z.int().nullable(),
  topic: z.string().nullable(),
  comment: z.int().nullable(),
});
export type Origin = z.infer<typeof Origin>;

const StoredDelivery = Delivery.extend({
  /** The same in each attempt and redelivery, so that a receiver can detect a repeat. */
  messageId: z.string(),
  body: z.string(),
  origin: Origin,
  /** The last attempt's request and response, without the request's body and secrets. Encrypted. */
  exchange: z.string().nullable(),
});
export type StoredDelivery = z.infer<typeof StoredDelivery>;

/** The search index's entry for one review or comment. */
const SearchEntry = z.object({
  kind: z.enum(['review', 'comment']),
  id: z.int(),
  topic: Topic,
  depot: z.string().nullable(),
  /** The review's projects, so that `visibleTo` applies. */
  projects: z.array(Affected),
  terms: z.array(z.string()),
});
export type SearchEntry = z.infer<typeof SearchEntry>;

export function reviewEntry({ id, depot, projects, description }: Review): SearchEntry {
  const terms = termsOf(description);
  return { kind: 'review', id, topic: `reviews/${id}`, depot, projects, terms };
}

export function commentEntry(comment: Comment, projects: Affected[]): SearchEntry {
  const { id, topic, depot, body } = comment;
  return { kind: 'comment', id, topic, depot, projects, terms: termsOf(body) };
}

const AuditRecord = AuditEntry.extend({
  /** With `kind`, it identifies the thing, even across a rename. */
  key: z.string(),
  /** The thing's state afterwards, for the next entry to compare with. Null if nothing changed. */
  facts: z.array(z.custom<Fact>()).nullable(),
  projects: z.array(Affected),
});

export const BY_STREAM = { streams: 1, type: 1, id: -1 } as const;
export const BY_TYPE = { type: 1, id: -1 } as const;
export const BY_TERM = { kind: 1, terms: 1, id: -1 } as const;

export const feedSchemas = {
  activity: hotCollection(
    Activity,
    [{ id: 1 }, UNIQUE],
    [BY_STREAM],
    [{ topic: 1 }],
    [BY_TYPE],
    [{ change: 1 }],
    [{ 'details.comment': 1 }, SPARSE],
  ),

  notificationChoices: collection(
    NotificationChoices,
    [{ principal: 1 }, UNIQUE],
    [{ key: 1 }, UNIQUE],
    [{ digest: 1, digestDay: 1 }],
  ),

  inbox: hotCollection(
    InboxRow,
    [{ user: 1, id: -1 }, UNIQUE],
    [{ 'item.details.review': 1 }, SPARSE],
    [{ at: 1 }, { expireAfterSeconds: 90 * DAY }],
  ),

  commentBatches: collection(CommentBatch, [{ review: 1, user: 1 }, UNIQUE]),

  webhooks: collection(StoredWebhook, [{ id: 1 }, UNIQUE], [{ events: 1 }], [{ owner: 1 }]),

  deliveries: collection(
    StoredDelivery,
    [{ id: 1 }, UNIQUE],
    [{ webhook: 1, id: 1 }],
    [{ webhook: 1, status: 1, id: 1 }],
    [{ 'origin.comment': 1 }],
    [{ 'origin.review': 1 }],
    [{ 'origin.topic': 1 }],
  ),

  displayLinks: collection(
    DisplayLink.extend({ hash: z.string() }),
    [{ hash: 1 }, UNIQUE],
    [{ wall: 1, id: -1 }],
    [{ also: 1 }, SPARSE],
  ),

  wallLayouts: collection(WallLayout.extend({ wall: z.string() }), [{ wall: 1 }, UNIQUE]),

  wallBranches: hotCollection(WallBranch, [{ depot: 1 }, UNIQUE], [{ 'review.id': 1 }, SPARSE]),

  wallReviews: hotCollection(
    WallReview,
    [{ id: 1 }, UNIQUE],
    [{ waitingSince: 1, id: 1 }],
    [{ latest: 1 }],
    [{ 'queued.order': 1 }, SPARSE],
  ),

  /** Where each pairing was last shown, so that those walls are told when it ends. */
  pairings: collection(Placement.extend({ id: z.string() }), [{ id: 1 }, UNIQUE]),

  reviewFacts: hotCollection(
    ReviewFacts,
    [{ id: 1 }, UNIQUE],
    [{ 'projects.id': 1, latest: 1 }],
    [{ author: 1, latest: 1 }],
    [{ depot: 1 }],
  ),

  searchEntries: hotCollection(
    SearchEntry,
    [{ id: 1, kind: 1 }, UNIQUE],
    [BY_TERM],
    [{ topic: 1 }],
    [{ depot: 1 }],
  ),

  audit: collection(
    AuditRecord,
    [{ id: 1 }, UNIQUE],
    [{ kind: 1, key: 1, id: -1 }],
    [{ kind: 1, id: -1 }],
    [{ user: 1, id: -1 }],
  ),
};
