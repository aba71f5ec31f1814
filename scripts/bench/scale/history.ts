import type { ReviewFacts } from '../../../models/contracts/feeds/insights.ts';
import { factsOf } from '../../../models/rules/feeds/review-facts.ts';
// The rows that one review leaves behind, made by the product's own rules wherever those are pure.

import { createHash } from 'node:crypto';
import type { Comment } from '../../../models/contracts/comments/comments.ts';
import type { Activity } from '../../../models/contracts/feeds/activity.ts';
import type { WallReview } from '../../../models/contracts/feeds/wall.ts';
import type { Affected } from '../../../models/contracts/people/projects.ts';
import type { Change } from '../../../models/contracts/repositories/changes.ts';
import type { Review, ReviewState } from '../../../models/contracts/reviews/reviews.ts';
import { commentEntry, reviewEntry, type SearchEntry } from '../../../models/db/schemas/feeds.ts';
import { DAY } from '../../../models/rules/durations.ts';
import { wallReviewOf } from '../../../models/rules/feeds/wall-reviews.ts';
import { asPrincipal, usersIn } from '../../../models/rules/people/principals.ts';
import { keysOf, type ReviewKeys } from '../../../models/rules/reviews/review-keys.ts';
import {
  headVersion,
  type NewVersion,
  newReview,
  withCommit,
  withParticipant,
} from '../../../models/rules/reviews/reviews.ts';
import { freshTurns } from '../../../models/rules/reviews/turns.ts';
import { withVote } from '../../../models/rules/reviews/votes.ts';
import {
  type ActivityContent,
  commentItem,
  commitItem,
  reviewItem,
} from '../../../server/features/feeds/activity/describe.ts';
import { itemAt, SeededRandom } from '../../harness/random.ts';
import { addressOf, TEAMS, type Team, USERS } from './company.ts';
import { sentence } from './words.ts';

/** A million reviews take ten years. */
const SECONDS_APART = 315;
const LONGEST_LIFE = 6 * DAY;

const SHARE = {
  neverClosed: 0.003,
  onRelease: 0.1,
  inNoProject: 0.1,
  inTwoProjects: 0.1,
  askingOutsider: 0.3,
  askingGroup: 0.2,
};

const OPEN_STATES: ReviewState[] = ['needsReview', 'needsReview', 'needsRevision', 'approved'];

export interface Rows {
  reviews: (Review & ReviewKeys)[];
  changes: Change[];
  comments: Comment[];
  activity: Activity[];
  searchEntries: SearchEntry[];
  wallReviews: WallReview[];
  reviewFacts: ReviewFacts[];
}

function noRows(): Rows {
  return {
    reviews: [],
    changes: [],
    comments: [],
    activity: [],
    searchEntries: [],
    wallReviews: [],
    reviewFacts: [],
  };
}

const GROUP_OF = new Map(TEAMS.flatMap(({ group }) => group.users.map((id) => [id, group.id])));
const MEMBERS_OF = new Map(TEAMS.map(({ project, group }) => [project.id, group.users]));

function streamsOf(review: Review, user: string): string[] {
  const members = review.projects.flatMap(({ id }) => MEMBERS_OF.get(id) ?? []);
  const audience = new Set([user, ...members, ...usersIn(review.participants.map(({ id }) => id))]);
  return [
    `review-${review.id}`,
    ...review.projects.map(({ id }) => `project-${id}`),
    `user-${user}`,
    `group-${GROUP_OF.get(user)}`,
    ...[...audience].map((id) => `personal-${id}`),
  ];
}

function objectId(seed: string): string {
  return createHash('sha1').update(seed).digest('hex');
}

/** Makes reviews at a steady pace, of which the last is requested at `end`. */
export class History {
  /** The last id of each sequence. */
  readonly ids = { change: 0, comment: 0, activity: 0 };
  readonly #random = new SeededRandom(2026);
  readonly #end: number;
  #time: number;
  #rows = noRows();

  constructor(size: number, end: number) {
    this.#end = end;
    this.#time = end - size * SECONDS_APART;
  }

  next(count: number): Rows {
    this.#rows = noRows();
    for (let made = 0; made < count; made += 1) this.#addReview();
    return this.#rows;
  }

  #addReview(): void {
    const random = this.#random;
    this.#time += SECONDS_APART;
    const closing = this.#time + random.below(LONGEST_LIFE);
    const isOpen = closing > this.#end || random.happens(SHARE.neverClosed);
    const updated =
      closing > this.#end ? this.#time + random.below(this.#end - this.#time) : closing;

    const requested = this.#request();
    const discussed = { ...this.#discuss(requested), updated };
    const review = isOpen ? this.#leaveOpen(discussed) : this.#close(discussed);

    const onWall = wallReviewOf(requested, null, { time: review.created, isReviewed: false });
    this.#rows.wallReviews.push(wallReviewOf(review, onWall, { time: updated, isReviewed: true }));
    this.#rows.reviewFacts.push(factsOf(review, null, review.created));
    this.#rows.searchEntries.push(reviewEntry(review));
    this.#rows.reviews.push({ ...review, ...keysOf(review) });
  }

  #projectsOf(team: Team, branch: string): Affected[] {
    const random = this.#random;
    if (random.happens(SHARE.inNoProject)) return [];
    const teams = new Set([team]);
    if (random.happens(SHARE.inTwoProjects)) {
      teams.add(random.oneOf(TEAMS.filter(({ depot }) => depot === team.depot)));
    }
    const ids = [...teams].map(({ project }) => project.id).sort();
    return ids.map((id) => ({ id, branches: [branch] }));
  }

  #version(user: string, time: number, pending: boolean): NewVersion {
    const change = ++this.ids.change;
    const commit = objectId(`commit ${change}`);
    return {
      change,
      user,
      time,
      pending,
      commit,
      base: objectId(`commit ${change - 1}`),
      digest: commit,
      rebased: false,
      via: 'push',
      complexity: { files_modified: 3, lines_added: 40, lines_edited: 9, lines_deleted: 12 },
      addChangeMode: 'replace',
      source: null,
    };
  }

  #addChange(review: Review): Change {
    const { depot, branch, author, description } = review;
    const { change: id, commit, base, time, pending } = headVersion(review);
    const change: Change = {
      id,
      depot,
      branch,
      status: pending ? 'pending' : 'submitted',
      commit,
      base,
      description,
      authorName: `Person ${author}`,
      authorEmail: addressOf(author),
      shelvedBy: pending ? author : null,
      time,
      review: review.id,
      lineage: pending ? [commit] : [],
    };
    this.#rows.changes.push(change);
    return change;
  }

  #log(review: Review, user: string, news: ActivityContent): void {
    const added = {
      id: ++this.ids.activity,
      user,
      projects: review.projects,
      streams: streamsOf(review, user),
      time: review.updated,
    };
    // A spread here would take a third of the whole time.
    this.#rows.activity.push(Object.assign(news, added));
  }

  #request(): Review {
    const random = this.#random;
    const team = random.oneOf(TEAMS);
    const author = random.favouring(team.group.users);
    const branch = random.happens(SHARE.onRelease) ? 'release' : 'main';
    const reviewers = [random.oneOf(team.group.users.filter((id) => id !== author))];
    if (random.happens(SHARE.askingOutsider)) reviewers.push(random.oneOf(USERS).id);
    if (random.happens(SHARE.askingGroup)) reviewers.push(asPrincipal(team.group.id));

    const version = this.#version(author, this.#time, true);
    const basics = { id: ++this.ids.change, depot: team.depot, branch, author, source: null };
    const bare = newReview({ ...basics, description: sentence(random, 8), draft: false }, version);
    const projects = this.#projectsOf(team, branch);
    const review = reviewers.reduce(withParticipant, { ...bare, projects });
    this.#addChange(review);
    this.#log(review, author, reviewItem(review, 'requested'));
    return review;
  }

  #discuss(review: Review): Review {
    const random = this.#random;
    const people = usersIn(review.participants.map(({ id }) => id));
    const count = random.below(5);
    for (let made = 0; made < count; made += 1) {
      const comment: Comment = {
        id: ++this.ids.comment,
        topic: `reviews/${review.id}`,
        depot: review.depot,
        user: random.oneOf(people),
        body: sentence(random, 6),
        context: { review: review.id, version: 1, change: headVersion(review).change },
        taskState: 'comment',
        flags: [],
        likes: [],
        readBy: [],
        attachments: [],
        attachmentDetails: [],
        time: review.created,
        updated: review.created,
        edited: null,
        edits: 0,
        erased: null,
        revision: 1,
      };
      this.#rows.comments.push(comment);
      this.#rows.searchEntries.push(commentEntry(comment, review.projects));
      this.#log(review, comment.user, commentItem(comment));
    }
    return { ...review, comments: { ...review.comments, open: count } };
  }

  #leaveOpen(discussed: Review): Review {
    const review = { ...discussed, state: this.#random.oneOf(OPEN_STATES) };
    const act = { by: review.author, time: review.updated };
    return { ...review, turns: freshTurns(review, 'asked', act) };
  }

  /** Nine in ten are committed. */
  #close(discussed: Review): Review {
    const { author, updated, branch, projects } = discussed;
    const reviewer = itemAt(discussed.participants, 1).id;
    if (this.#random.happens(0.1)) {
      const state = this.#random.happens(0.3) ? 'rejected' : 'archived';
      const review: Review = { ...withVote(discussed, reviewer, 'down'), state };
      this.#log(review, reviewer, reviewItem(review, state));
      return review;
    }
    const approved: Review = { ...withVote(discussed, reviewer, 'up'), state: 'approved' };
    this.#log(approved, reviewer, reviewItem(approved, 'approved'));
    const review = withCommit(approved, this.#version(author, updated, false));
    const change = { ...this.#addChange(review), projects };
    this.#log(review, author, commitItem(change, { branch, count: 1, behalfOf: null }));
    return review;
  }
}
