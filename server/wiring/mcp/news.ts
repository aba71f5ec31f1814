// What agents wait for. MCP keeps no connection between calls, so each process remembers the latest
// events, and a cursor says where in the change stream a caller is. That is the same in all of them.
import type { StoredEvent } from '../../../models/contracts/events.ts';
import type { ClusterTime } from '../../../models/db/database.ts';
import { reviewOfTopic } from '../../../models/rules/topics.ts';
import type { FeedEvent } from '../../../realtime/feed.ts';
import type { App } from '../../core/context.ts';

const KEPT = 10_000;

/** The events of a transaction share a time, so a cursor numbers them in its last bits. */
const PLACE_BITS = 20n;

/** It holds no text. That is read on delivery, with the rights and the erasures of that moment. */
interface Happening {
  type: string;
  review: number;
  comment?: number;
  message?: number;
  edit?: string;
  /** It is meant for this account, whether or not that takes part in the review. */
  to?: string;
}

export interface News extends Happening {
  by: string | null;
  cursor: bigint;
}

const COMMENT_NEWS: Record<string, string> = {
  assigned: 'thread_assigned',
  archived: 'thread_resolved',
  unarchived: 'thread_reopened',
  edited: 'comment_edited',
};

const REVIEW_NEWS: Record<string, string> = {
  versionAdded: 'version_added',
  voted: 'vote_cast',
  moved: 'state_changed',
  autoApproved: 'state_changed',
  committed: 'review_committed',
  described: 'description_changed',
  reviewersEdited: 'reviewers_changed',
  readied: 'review_requested',
};

function happeningOf({ type, data }: StoredEvent): Partial<Happening> {
  const reviewOf = ({ topic }: { topic: string }): number | undefined =>
    reviewOfTopic(topic) ?? undefined;
  switch (type) {
    case 'comment.added':
      return { type: 'comment_added', review: reviewOf(data.comment), comment: data.comment.id };
    case 'comment.updated': {
      const { comment, cause } = data;
      const isWithdrawn = cause === 'assigned' && !comment.assignee;
      const name = isWithdrawn ? 'thread_unassigned' : COMMENT_NEWS[cause];
      return { type: name, review: reviewOf(comment), comment: comment.id, to: comment.assignee };
    }
    case 'chat.added':
      return { type: 'chat_message', review: reviewOf(data.message), message: data.message.id };
    case 'review.added':
      return { type: 'review_requested', review: data.review.id };
    case 'review.updated': {
      const { cause, review } = data;
      const hasResult = cause.kind === 'tested' && cause.news && cause.news.status !== 'running';
      return { type: hasResult ? 'test_finished' : REVIEW_NEWS[cause.kind], review: review.id };
    }
    case 'trial.updated': {
      const { status, review, edit, user } = data.run;
      return status === 'running' ? {} : { type: 'edit_test_finished', review, edit, to: user };
    }
    default:
      return {};
  }
}

function cursorAfter(time: ClusterTime): bigint {
  return ((time + 1n) << PLACE_BITS) - 1n;
}

export class NewsFeed {
  readonly #app: App;
  readonly #items: News[] = [];
  readonly #waiters = new Set<(news?: News) => void>();
  /** Everything after this cursor is kept. It is unknown until asked for, and after a gap. */
  #completeAfter: bigint | null = null;
  #isStopped = false;

  constructor(app: App) {
    this.#app = app;
  }

  onEvent({ event, time }: FeedEvent): void {
    const { type, review, ...rest } = happeningOf(event);
    if (!type || !review) return;
    const last = this.#items.at(-1)?.cursor ?? 0n;
    const cursor = last >> PLACE_BITS === time ? last + 1n : time << PLACE_BITS;
    const news = { type, review, ...rest, by: event.actor, cursor };
    if (this.#items.push(news) > 2 * KEPT) {
      const dropped = this.#items.splice(0, KEPT).at(-1)?.cursor ?? 0n;
      if (this.#completeAfter !== null && dropped > this.#completeAfter)
        this.#completeAfter = dropped;
    }
    for (const wake of this.#waiters) wake(news);
  }

  onGap(): void {
    this.#completeAfter = null;
    for (const wake of this.#waiters) wake();
  }

  /** Answers those who wait, so that a stopping server need not wait for them. */
  stop(): void {
    this.#isStopped = true;
    for (const wake of this.#waiters) wake();
  }

  /** The cursor after all that has been committed. The change stream must be running. */
  async now(): Promise<bigint> {
    const { time } = await this.#app.database.snapshot(() => Promise.resolve());
    this.#completeAfter ??= cursorAfter(time);
    return cursorAfter(time);
  }

  /** Null if some of it may be missing, as after a restart. */
  since(cursor: bigint): News[] | null {
    if (this.#completeAfter === null || cursor < this.#completeAfter) return null;
    return this.#items.slice(this.#items.findLastIndex((news) => news.cursor <= cursor) + 1);
  }

  /** Resolves at the next news that matters, or at a gap. False if the wait is over instead. */
  next(matters: (news: News) => boolean, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted || this.#isStopped) return Promise.resolve(false);
    return new Promise((resolve) => {
      const end = (): void => wake();
      const wake = (news?: News): void => {
        if (news && !matters(news)) return;
        this.#waiters.delete(wake);
        signal.removeEventListener('abort', end);
        resolve(!signal.aborted && !this.#isStopped);
      };
      this.#waiters.add(wake);
      signal.addEventListener('abort', end);
    });
  }
}
