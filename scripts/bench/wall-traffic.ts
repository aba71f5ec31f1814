// The events of a very busy team, as the wall's reactions would store them.

import type { DomainEvent } from '../../models/contracts/events.ts';
import type { Activity, ActivityAction } from '../../models/contracts/feeds/activity.ts';
import type { UserSummary, WallReview } from '../../models/contracts/feeds/wall.ts';
import type { Tables } from '../../models/db/database.ts';

/** Each step requests a review, gives an older one its first vote, and commits one older still. */
export const EVENTS_PER_STEP = 8;
const STEPS_TO_VOTE = 15;
const STEPS_TO_COMMIT = 30;

const PEOPLE = 500;
const PAIRINGS = 4;
const walls = ['global'];
const place = { depot: 'bench', projects: [] };

export function titleOf(id: number): string {
  return `Calibrate scale ${id}.`;
}

function summaryOf(seed: number): UserSummary {
  return { id: `user${seed % PEOPLE}`, name: `User ${seed % PEOPLE}`, avatar: null };
}

export class Traffic {
  readonly #start: number;
  readonly #stepSeconds: number;
  readonly #open = new Map<number, WallReview>();
  #step = 0;
  #items = 0;
  #events: DomainEvent[] = [];
  #activity: Activity[] = [];
  #changed = new Map<number, WallReview>();

  constructor(start: number, stepSeconds: number) {
    this.#start = start;
    this.#stepSeconds = stepSeconds;
  }

  /** Stores some steps, with the rows that a snapshot reads. Returns the newest review's id. */
  async store(db: Tables, steps: number): Promise<number> {
    this.#events = [];
    this.#activity = [];
    this.#changed = new Map();
    for (let count = 0; count < steps; count++) this.#advance();

    await db.wallReviews.delete({ id: { $in: [...this.#changed.keys()] } });
    await db.wallReviews.insertBatch([...this.#changed.values()]);
    await db.activity.insertBatch(this.#activity);
    const stamp = { actor: null, requestKey: null, topics: [], at: new Date() };
    await db.events.insertBatch(this.#events.map((event) => ({ ...event, ...stamp })));
    return this.#step;
  }

  get #time(): number {
    return this.#start + this.#step * this.#stepSeconds;
  }

  #advance(): void {
    const id = ++this.#step;
    const time = this.#time;
    const voted = this.#open.get(id - STEPS_TO_VOTE);
    if (voted) this.#update({ ...voted, reviewed: time, latest: time }, 'voted up');
    const done = this.#open.get(id - STEPS_TO_COMMIT);
    if (done) {
      this.#update({ ...done, waitingSince: null, committed: time, latest: time }, 'committed');
      this.#open.delete(done.id);
    }
    const review = {
      ...place,
      id,
      title: titleOf(id),
      people: [summaryOf(id).id],
      turns: [],
      tests: null,
    };
    const times = { waitingSince: time, requested: time, reviewed: null, committed: null };
    this.#update({ ...review, ...times, latest: time }, 'requested');
    this.#pair(id);
  }

  #update(review: WallReview, action: ActivityAction): void {
    const { id, title, waitingSince: since } = review;
    const previous = this.#open.get(id) ?? null;
    const author = summaryOf(id);
    const waiting =
      since === null ? null : { id, title, author, turns: [summaryOf(id + 1)], tests: null, since };
    this.#events.push({ type: 'wallReview.updated', data: { walls, previous, review, waiting } });
    this.#open.set(id, review);
    this.#changed.set(id, review);

    const news = {
      id: ++this.#items,
      type: 'review' as const,
      action,
      change: id,
      time: this.#time,
      behalfOf: null,
    };
    const activity = { ...place, topic: `reviews/${id}` };
    const item = { ...news, review: id, user: author, title };
    this.#events.push({ type: 'wallItem.added', data: { walls, activity, item } });
    this.#activity.push({
      ...news,
      ...activity,
      type: 'review',
      user: author.id,
      target: `review ${id}`,
      preposition: 'for',
      description: title,
      depotFile: null,
      details: { review: id },
      url: `/reviews/${id}`,
      streams: [],
    });
  }

  /** One pairing begins, and an older one ends. */
  #pair(seed: number): void {
    const people = [summaryOf(seed), summaryOf(seed + 7)];
    const placement = { ...place, people: people.map(({ id }) => id) };
    const id = `edit${seed}`;
    const pairing = { id, people, path: `src/scale${seed}.ts`, review: null, created: this.#time };
    const ended = `edit${seed - PAIRINGS}`;
    this.#events.push(
      {
        type: 'pairing.updated',
        data: { walls, id, previous: null, current: { placement, pairing } },
      },
      { type: 'pairing.updated', data: { walls, id: ended, previous: placement, current: null } },
    );
  }
}
